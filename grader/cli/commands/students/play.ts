import { existsSync } from "node:fs";
import { assignmentIds, findCourse } from "../../../course/layout.js";
import { loadUnfinished } from "../../../course/load.js";
import { UserError } from "../../../model/errors.js";
import { filesLoadedBy } from "../../../model/source/call-graph.js";
import { formatPlace } from "../../../model/source/place.js";
import type { Work } from "../../../model/work.js";
import { referenceWork } from "../../../pipeline/reference.js";
import { checkRequirements } from "../../../run/prepare.js";
import { playOnTerminal } from "../../../run/pty/play.js";
import { readPath } from "../../../submissions/read-folder.js";
import { recognise, recogniseAs } from "../../../submissions/recognise.js";
import { assembleCopy } from "../../../submissions/work-copy.js";
import { listOf, suggest } from "../../../support/words.js";
import { assignmentsFor, type CourseFlags } from "../../course.js";
import { workOf } from "../../find-case.js";
import { languagesFor, languagesNamed } from "../../languages.js";
import { EXIT, warn } from "../../output.js";

interface PlayFlags extends CourseFlags {
  reference?: boolean;
  file?: string;
}

export async function run(
  given: string | undefined,
  args: string[],
  flags: PlayFlags,
): Promise<number> {
  const target = given ?? ".";
  const work =
    existsSync(target) && !flags.reference ? ownWork(target, flags) : reference(target, flags);
  const { language } = work;
  const copy = assembleCopy(work);
  const entry = copy.entries[fileToPlay(work, flags.file)];
  if (entry === undefined || work.doubt)
    throw new UserError(`${target}: it is not clear which file to run. Name the file itself.`);

  const packages = await checkRequirements({
    ...work,
    assignment: { ...work.assignment, oldestRuntime: {} },
  });
  const inspection = await language.inspect(copy, { typeCheck: false, replaceable: [], packages });
  language.close?.();
  const loaded = filesLoadedBy(inspection.partialOutline, entry);
  const broken = inspection.partialOutline.diagnostics.find(
    ({ kind, at }) => kind === "syntax" && loaded.includes(at.file),
  );
  if (!broken) return playOnTerminal({ work, copy, packages, inspection }, entry, args);
  warn(`${formatPlace(broken.at)}: syntax error: ${broken.message}`);
  return EXIT.pointsLost;
}

function reference(id: string, flags: PlayFlags): Work {
  const course = findCourse(flags.course);
  const ids = assignmentIds(course);
  if (!flags.reference && !ids.includes(id.toLowerCase()))
    throw new UserError(`${id}: there is no such file, folder or assignment. ${suggest(id, ids)}`);
  return referenceWork(loadUnfinished(course, id), languagesNamed(flags));
}

function ownWork(path: string, flags: PlayFlags): Work {
  const submission = readPath(path);
  const assignments = assignmentsFor(flags);
  const languages = languagesFor(flags);
  // A file of any name can be played. It gets the helpers that every assignment has.
  const [any] = assignments;
  const loose =
    any && recognise(submission, assignments, languages).length === 0
      ? recogniseAs(submission, any, languages)
      : undefined;
  const works = loose ? [loose] : workOf(submission, assignments, flags);
  if (works.length === 1) return works[0] as Work;
  throw new UserError(
    `${path} holds ${listOf(works.map(({ assignment }) => assignment.id))}. Choose one with -a <id>, or name its file.`,
  );
}

function fileToPlay({ assignment, paths, submission }: Work, wanted: string | undefined): string {
  const names = assignment.files.map(({ name }) => name);
  if (wanted !== undefined && !names.includes(wanted))
    throw new UserError(`The assignment has no file "${wanted}". ${suggest(wanted, names)}`);
  const chosen = names.find((name) => paths[name] === (submission.chosen ?? ""));
  return wanted ?? chosen ?? names.find((name) => name in paths) ?? "";
}
