/** One student: the source with its findings and comments, and the manual parts beside it. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { SourceText } from "../../../model/results/grade.js";
import { caveatsOf } from "../../../report/caveats.js";
import { FixView } from "../../../report/html/evidence.js";
import { Findings, Legend } from "../../../report/html/findings.js";
import { FindingNote, findingsAt, isOnLine } from "../../../report/html/notes.js";
import { headlineOf } from "../../../report/html/points.js";
import { type LineDress, Source } from "../../../report/html/source.js";
import { Prose } from "../../../report/html/text.js";
import { anchorAt, locate } from "../../../score/marking/anchors.js";
import { anonymised } from "../anonymise.js";
import { Dialog, KeyButton } from "../controls.js";
import { useKeys } from "../keys.js";
import type { Student } from "../state/roster.js";
import { usePage } from "../state/use-marking.js";
import { useWork } from "../state/use-work.js";
import { useComments } from "./comments.js";
import { Parts } from "./parts.js";
import { Summary } from "./summary.js";
import { useCursor } from "./use-cursor.js";

export function StudentScreen({ student, goOn }: { student: Student; goOn(): void }): JSX.Element {
  const { marking, say } = usePage();
  const name = student.grade.student;
  const { work, anonymise } = useWork(name);
  const { findings = [], fix, language = "", detail: { sources = [] } = {} } = work ?? {};
  const remarks = work ? marking.remarks(name, sources) : [];
  const cursor = useCursor(sources, [...findings, ...remarks]);
  const comments = useComments(name);
  const [dialog, setDialog] = useState<"findings" | "fix">();

  const actions = {
    comment: () => {
      const source = sources.find(({ path }) => path === cursor.range?.file);
      comments.begin(source && cursor.range && anchorAt(cursor.range, source, sources));
    },
    overall: () => comments.begin(),
    editComment: () => {
      const { file = "", line = 0 } = cursor.at ?? {};
      const remark =
        remarks.findLast((each) => isOnLine(each, file, line)) ??
        remarks.findLast((each) => each.line === undefined);
      return remark ? comments.change(remark) : say("There is no comment on this line.");
    },
    dialogue: () =>
      findings.length > 0 ? setDialog("findings") : say("The grader found nothing wrong."),
    fix: () => (fix ? setDialog("fix") : say("No fix was found for this work.")),
  };
  useKeys(actions);

  const draft = comments.writing;
  const isNew = draft !== undefined && !remarks.some(({ entry }) => entry.id === draft.of?.id);
  const draftAt = isNew && draft.anchor ? locate(draft.anchor, sources) : undefined;
  const dress = ({ path: file }: SourceText, line: number): LineDress => {
    const found = findingsAt(findings, file, line);
    const here = remarks.filter((remark) => isOnLine(remark, file, line));
    return {
      classes: [
        found.length > 0 && "flagged",
        here.length > 0 && "remarked",
        isOnLine(cursor.range, file, line) && "selected",
        cursor.at?.file === file && cursor.at.line === line && "cursor",
      ],
      notes: [
        ...found.map((each) => (
          <FindingNote
            key={findings.indexOf(each)}
            finding={anonymised(each, anonymise)}
            number={findings.indexOf(each) + 1}
          />
        )),
        ...here.filter(({ endLine }) => endLine === line).map(comments.show),
        draftAt?.file === file && draftAt.endLine === line && comments.editor,
      ],
    };
  };
  const close = (): void => setDialog(undefined);
  return (
    <>
      <main class="reading">
        <div class="student-top">
          <h2>{student.label}</h2>
          <span class="quiet">{headlineOf(student.grade)}</span>
        </div>
        {caveatsOf({ ...student.grade, parts: [] }).map((text) => (
          <p key={text} class="caveat">
            <Prose text={anonymise?.(text) ?? text} />
          </p>
        ))}
        {work && sources.length === 0 && <p class="quiet">There is no source to show.</p>}
        {sources.map((source) => (
          <Source
            key={source.path}
            source={source}
            language={language}
            anonymise={anonymise}
            dress={(line) => dress(source, line)}
            onPick={(line, { extend, again }) =>
              again ? actions.comment() : cursor.moveTo({ file: source.path, line }, extend)
            }
          />
        ))}
      </main>
      <aside class="marks">
        <Parts student={student} />
        <section>
          <h3>Comments</h3>
          {remarks.filter(({ line }) => line === undefined).map(comments.show)}
          {isNew && !draftAt && comments.editor}
          <KeyButton press="c" onClick={actions.comment}>
            On these lines
          </KeyButton>
          <KeyButton press="o" onClick={actions.overall}>
            On the whole
          </KeyButton>
        </section>
        <Summary
          grade={student.grade}
          work={work}
          actions={actions}
          anonymise={anonymise}
          moveTo={cursor.moveTo}
        />
        <div class="go-on">
          <KeyButton press="n" onClick={goOn}>
            Next to mark
          </KeyButton>
        </div>
      </aside>
      {work && dialog === "findings" && (
        <Dialog title="Findings and dialogues" press="d" size="wide" close={close}>
          <Findings grade={anonymised(work, anonymise)} unfolded />
          <Legend />
        </Dialog>
      )}
      {work && fix && dialog === "fix" && (
        <Dialog title="A fix that passes" press="f" size="wide" close={close}>
          <FixView fix={anonymised(fix, anonymise)} />
        </Dialog>
      )}
    </>
  );
}
