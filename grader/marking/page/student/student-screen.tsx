/** One student: the source with its findings and comments, and the manual parts beside it. */

import type { JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import type { SourceText } from "../../../model/results/grade.js";
import { caveatsOf } from "../../../report/caveats.js";
import { FixView } from "../../../report/html/evidence.js";
import { Findings, Legend } from "../../../report/html/findings.js";
import { FindingNote, findingsAt, isOnLine } from "../../../report/html/notes.js";
import { headlineOf } from "../../../report/html/points.js";
import { type LineDress, Source } from "../../../report/html/source.js";
import { AnonymiserContext } from "../../../report/html/text.js";
import { anchorAt, locate } from "../../../score/marking/anchors.js";
import { readable } from "../../../support/characters.js";
import { anonymised } from "../anonymise.js";
import { Caveat, Dialog, KeyButton } from "../controls.js";
import { useKeys } from "../keys.js";
import type { Student } from "../state/roster.js";
import { usePage } from "../state/use-marking.js";
import { useReply } from "../state/use-reply.js";
import { Answers } from "./answers.js";
import { useComments } from "./comments.js";
import { Parts } from "./parts.js";
import { Summary } from "./summary.js";
import { useCursor } from "./use-cursor.js";
import { usePicking } from "./use-picking.js";

interface Props {
  student: Student;
  steps: Record<"previous" | "next" | "nextUnmarked", () => void>;
}

export function StudentScreen({ student, steps }: Props): JSX.Element {
  const { assignment, stamp, marking, say } = usePage();
  const name = student.grade.student;
  const { reply: work, status } = useReply("work", { assignment, student: name }, stamp);
  const anonymiser = useContext(AnonymiserContext);
  const { findings = [], fix, language = "", detail: { sources = [] } = {} } = work ?? {};
  const remarks = work ? marking.remarks(name, sources) : [];
  const cursor = useCursor(sources, [...findings, ...remarks]);
  const comments = useComments(name);
  const [dialog, setDialog] = useState<"findings" | "fix">();

  const withWork = (act: () => void) => () => (work ? act() : say("This work has not loaded yet."));
  const actions = {
    comment: withWork(() => {
      const source = sources.find(({ path }) => path === cursor.range?.file);
      comments.begin(source && cursor.range && anchorAt(cursor.range, source, sources));
    }),
    overall: () => comments.begin(),
    editComment: withWork(() => {
      const { file = "", line = 0 } = cursor.at ?? {};
      const remark =
        remarks.findLast((each) => isOnLine(each, file, line)) ??
        remarks.findLast((each) => each.line === undefined);
      return remark ? comments.change(remark) : say("There is no comment on this line.");
    }),
    dialogue: withWork(() =>
      findings.length > 0 ? setDialog("findings") : say("The grader found nothing wrong."),
    ),
    fix: withWork(() => (fix ? setDialog("fix") : say("No fix was found for this work."))),
  };
  useKeys(actions);
  const picking = usePicking(cursor.moveTo, actions.comment);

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
        cursor.range?.file === file && cursor.range.endLine === line && !draft && (
          <button
            key="comment"
            type="button"
            class="comment-here"
            tabIndex={-1}
            onClick={actions.comment}
          >
            Comment
          </button>
        ),
        ...found.map((each) => {
          const number = findings.indexOf(each) + 1;
          return <FindingNote key={number} finding={each} number={number} />;
        }),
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
          {student.marker && <span class="quiet">In {readable(student.marker)}'s share</span>}
        </div>
        {caveatsOf({ ...student.grade, parts: [], answers: [] }).map((text) => (
          <Caveat key={text} text={text} />
        ))}
        {work ? <Answers student={student} work={work} /> : <p class="quiet">{status}</p>}
        {work && sources.length === 0 && <p class="quiet">There is no source to show.</p>}
        {sources.map((source) => (
          <div key={source.path} {...picking(source.path)}>
            <Source source={source} language={language} dress={(line) => dress(source, line)} />
          </div>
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
          grade={anonymised(student.grade, anonymiser)}
          work={work}
          actions={actions}
          moveTo={cursor.moveTo}
        />
        <div class="go-on">
          <button
            type="button"
            aria-label="Previous student"
            title="Previous student"
            onClick={steps.previous}
          >
            ←
          </button>
          <KeyButton press="n" onClick={steps.nextUnmarked}>
            Next to mark
          </KeyButton>
          <button type="button" aria-label="Next student" title="Next student" onClick={steps.next}>
            →
          </button>
        </div>
      </aside>
      {work && dialog === "findings" && (
        <Dialog title="Findings and dialogues" press="d" size="wide" close={close}>
          <Findings grade={anonymised(work, anonymiser)} unfolded />
          <Legend />
        </Dialog>
      )}
      {work && fix && dialog === "fix" && (
        <Dialog title="A fix that passes" press="f" size="wide" close={close}>
          <FixView fix={anonymised(fix, anonymiser)} />
        </Dialog>
      )}
    </>
  );
}
