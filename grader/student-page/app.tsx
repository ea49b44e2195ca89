/** The students' page. It joins the work, the checks and the game to the panels. */

import type { JSX } from "preact";
import { useCallback, useLayoutEffect, useState } from "preact/hooks";
import { plainTitle } from "../report/html/text.js";
import type { Files, PageCourse } from "./course.js";
import { Console } from "./panels/console.js";
import { Dialog, type Question } from "./panels/dialog.js";
import { FilesPanel } from "./panels/files.js";
import { Handout } from "./panels/handout.js";
import { Header } from "./panels/header.js";
import { Notices } from "./panels/notices.js";
import { askForName, askToReplace, help } from "./panels/questions.js";
import { Results, summaryOf } from "./panels/results.js";
import { type Side, SidePanel } from "./panels/side.js";
import { changesToAdopt, download, handedFiles, isAsHanded, wordsOf } from "./state/handing.js";
import { hasUnkeptWork } from "./state/kept-work.js";
import { type StartedGrader, useCheck } from "./state/use-check.js";
import { type Choice, useChoice } from "./state/use-choice.js";
import { useGame } from "./state/use-game.js";
import { useKeys } from "./state/use-keys.js";
import { useOutside } from "./state/use-outside.js";
import { keptWords, useWork } from "./state/use-work.js";
import { assetsInPage, unpackText } from "./workers/assets.js";
import type { Handed } from "./workers/grader.js";

export function App({
  course,
  started,
}: {
  course: PageCourse;
  started: StartedGrader;
}): JSX.Element {
  const choice = useChoice(course);
  const { assignment, language } = choice;
  const work = useWork(course.name, assignment, language);
  const [checks, game] = [useCheck(started), useGame(started)];
  const [side, setSide] = useState<Side>("handout");
  const [wanted, setWanted] = useState<{ path: string; jump?: { line: number } }>();
  const [question, setQuestion] = useState<Question>();
  const [argv, setArgv] = useState("");
  const check = (handed: Handed): void => {
    setSide("check");
    void checks.check(handed);
  };
  const outside = useOutside(started, choice, check);

  useLayoutEffect(() => {
    document.title = `${plainTitle(assignment.title)} · ${course.name}`;
    started.then(({ grader }) => grader.warmUp(assignment.id, language.id)).catch(() => {});
  }, [started, course, assignment, language]);

  const { result } = checks;
  const isOfThese =
    result?.handed.assignment === assignment.id &&
    (outside.handed !== undefined || result.handed.language === language.id);
  const grade = isOfThese ? result.grade : undefined;
  const sources = (outside.handed && isOfThese && result.handed.isOutside && result.sources) || [];
  const files: Files = outside.handed
    ? Object.fromEntries(sources.map(({ path, text }) => [path, text]))
    : work.files;
  const isThere = wanted && (wanted.path in files || wanted.path in language.helpers);
  const open = isThere ? wanted : { path: firstFile(files, choice) };
  const handed = (): Handed =>
    outside.handed ?? {
      assignment: assignment.id,
      language: language.id,
      files: handedFiles(files),
    };

  const clear = (): void => {
    outside.leave();
    checks.forget();
    game.forget();
    setWanted(undefined);
  };
  const save = (): void => download(work.files, assignment.id);
  const replace = (label: string, paths: string[], fate: string, act: () => void): void =>
    paths.length === 0 ? act() : setQuestion(askToReplace(label, paths, fate, act, save));
  const adopt = (): void => {
    const changes = changesToAdopt(
      handed().files,
      result?.paths ?? {},
      work.files,
      assignment,
      language,
    );
    const lost = work.changed.filter(
      (path) => path in changes && changes[path] !== work.files[path],
    );
    replace("Replace my work", lost, "will be replaced by the files from your computer", () => {
      work.change(changes);
      clear();
    });
  };
  const actions = {
    check: () => check(handed()),
    run() {
      if (checks.phase !== "idle") checks.stop();
      setSide("run");
      game.start(handed(), open.path, wordsOf(argv));
    },
    download: outside.handed ? undefined : save,
    startAgain:
      outside.handed || work.changed.length === 0
        ? undefined
        : () =>
            replace("Start again", work.changed, "will be lost, and the starter put back", () => {
              work.startAgain();
              clear();
            }),
    help: () =>
      setQuestion(
        help(
          async () =>
            download({ "licences.txt": await unpackText(assetsInPage, "licences.txt") }, ""),
          () => download({ ...work.files, ...language.helpers }, assignment.id),
        ),
      ),
  };
  useKeys(question ? undefined : actions);

  const showFinding = useCallback((index: number): void => {
    setSide("check");
    document.querySelector(".findings")?.children[index]?.scrollIntoView({ block: "start" });
  }, []);
  const choose: Choice["choose"] = (change) => {
    clear();
    setSide("handout");
    choice.choose(change);
  };
  const isKept = choice.canKeep && !hasUnkeptWork();
  const isOwnFile = open.path in work.files && !(open.path in language.starter);
  const remove = (): void =>
    replace("Delete this file", [open.path], "will be lost", () =>
      work.change({ [open.path]: null }),
    );
  const addFile = (): void =>
    setQuestion(askForName(work, language, (path) => setWanted({ path, jump: { line: 1 } })));
  const tools = !outside.handed && (
    <>
      {isOwnFile && (
        <button type="button" class="link" onClick={remove}>
          Delete
        </button>
      )}
      <button type="button" class="link" onClick={addFile}>
        New file
      </button>
    </>
  );
  const isOutdated = !outside.handed && isOfThese && !isAsHanded(files, result.handed.files);

  return (
    <>
      <Header course={course} choice={{ ...choice, choose }} outside={outside} actions={actions} />
      <Notices
        isKept={isKept}
        outside={outside}
        onAdopt={sources.length > 0 ? adopt : undefined}
        onLeave={clear}
      />
      <main>
        <FilesPanel
          name={JSON.stringify([assignment.id, language.id, outside.handed !== undefined])}
          files={files}
          helpers={language.helpers}
          open={open}
          checked={grade && result}
          onOpen={(path) => setWanted({ path })}
          onChange={outside.handed ? undefined : (path, text) => work.change({ [path]: text })}
          onFinding={showFinding}
          tools={tools}
          status={
            outside.handed ? "Change this file in your own editor." : isKept && keptWords(work)
          }
        />
        <SidePanel
          chosen={side}
          onChoose={setSide}
          onLine={({ file, line }) => setWanted({ path: file, jump: { line } })}
          panels={{
            handout: <Handout key={assignment.id} text={language.handout} />,
            run: (
              <Console
                game={game}
                argv={assignment.takesArguments ? { text: argv, onChange: setArgv } : undefined}
                onRun={actions.run}
              />
            ),
            check: (
              <Results checks={{ ...checks, result: grade && result }} isOutdated={isOutdated} />
            ),
          }}
        />
      </main>
      <p class="spoken" role="status">
        {checks.phase === "checking" ? "Checking" : grade && summaryOf(grade)}
      </p>
      {question && <Dialog question={question} onClose={() => setQuestion(undefined)} />}
    </>
  );
}

/** The assignment's first file, where the work has it by that name. */
function firstFile(files: Files, { assignment }: Choice): string {
  const paths = Object.keys(files);
  return paths.find((path) => path.startsWith(`${assignment.files[0]?.name}.`)) ?? paths[0] ?? "";
}
