/** The class's mistakes, and the one that is being answered. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { MistakeHeading } from "../../../report/html/class/mistakes.js";
import { Prose } from "../../../report/html/text.js";
import { effectsOf, type Mistake } from "../../../report/mistakes.js";
import type { Marking } from "../../../score/marking/marked.js";
import { studentsToOffer } from "../../progress.js";
import type { Occurrence } from "../../protocol.js";
import { Choice, Dialog } from "../controls.js";
import { useDrafts } from "../state/answer-drafts.js";
import type { Student } from "../state/roster.js";
import { usePage } from "../state/use-marking.js";
import { useReply } from "../state/use-reply.js";
import { AnswerForm } from "./answer-form.js";

const STEPS: Record<string, number> = { j: 1, k: -1 };

interface Props {
  chosen?: string;
  choose(id: string): void;
  open(student: Student): void;
  close(): void;
}

export function MistakesDialog({ chosen, choose, open, close }: Props): JSX.Element {
  const { mistakes: found, marking, students, say } = usePage();
  const drafts = useDrafts();
  const mistakes = [...found, ...noLongerFound(found, marking)];
  const index = Math.max(
    mistakes.findIndex(({ id }) => id === chosen),
    0,
  );
  const mistake = mistakes[index];
  const onKey = (key: string): void => {
    const next = STEPS[key] && mistakes[index + STEPS[key]];
    if (next) choose(next.id);
  };
  const leave = (student?: Student): void => {
    if (mistake && drafts.read(mistake.id))
      say("Your answer is kept as a draft, and has reached nobody yet.");
    if (student) open(student);
    close();
  };
  const troubled = new Set(
    students
      .flatMap(({ grade }) => grade.answers ?? [])
      .flatMap(({ mistake: id, changed, disputed }) => (changed || disputed ? id : [])),
  );
  const stateOf = (each: Mistake): string | undefined => {
    if (drafts.read(each.id)) return "Draft";
    if (troubled.has(each.id)) return "Answered, and needs another look";
    const waiting = studentsToOffer(each, marking).length;
    if (waiting > 0) return `Answered, but not for ${waiting} who came later`;
    return marking.ledger.standingAnswers().has(each.id) ? "✓ Answered" : undefined;
  };
  return (
    <Dialog title="Mistakes" press="m" size="full" close={() => leave()} onKey={onKey}>
      {!mistake && <p>The grader found no mistakes in this class.</p>}
      {mistake && (
        <div class="mistakes">
          <ol class="choices" aria-label="Mistakes">
            {mistakes.map((each) => (
              <Choice key={each.id} isChosen={each === mistake} choose={() => choose(each.id)}>
                <span>
                  <MistakeHeading mistake={each} />
                  <small class={stateOf(each)?.startsWith("✓") ? "effects good" : "effects bad"}>
                    {stateOf(each)}
                  </small>
                </span>
              </Choice>
            ))}
          </ol>
          <Group key={mistake.id} mistake={mistake} open={leave} />
        </div>
      )}
    </Dialog>
  );
}

/** An answer outlives the finding that it was for, and must stay within reach. */
function noLongerFound(found: Mistake[], { ledger }: Marking): Mistake[] {
  return [...ledger.standingAnswers().values()]
    .filter(({ mistake }) => !found.some(({ id }) => id === mistake))
    .map(({ mistake: id, title, hidden }) => ({ id, title, hidden, checks: [], students: [] }));
}

/** Its students stay those that it opened with, so that an answer reaches nobody whom the marker has not seen. */
function Group({ mistake, open }: { mistake: Mistake; open(student: Student): void }): JSX.Element {
  const { assignment, stamp, marking, students } = usePage();
  const { id, title, hidden } = mistake;
  const [seenAt, setSeenAt] = useState(stamp);
  const { reply: found, status } = useReply("occurrences", { assignment, id }, seenAt);
  const made = new Set(found?.map(({ student }) => student));
  const answeredBefore = students.flatMap(({ grade: { student } }): Occurrence[] => {
    const heads = made.has(student) ? [] : (marking.ledger.answers(student).get(id) ?? []);
    const { entry, recipient } = heads.findLast((own) => own.recipient) ?? {};
    return entry && recipient ? [{ ...recipient, checks: entry.checks }] : [];
  });
  return (
    <section aria-label="The mistake">
      <h3>
        <Prose text={title} />
      </h3>
      <p class="quiet">
        <Prose text={effectsOf(mistake)} />
      </p>
      {hidden && (
        <p class="caveat">
          Only hidden checks show this. Students are not told its line, but your comment will stand
          on it.
        </p>
      )}
      {seenAt !== stamp && (
        <p class="caveat">
          The results have changed since you opened this.{" "}
          <button type="button" onClick={() => setSeenAt(stamp)}>
            Show them
          </button>
        </p>
      )}
      {found ? (
        <AnswerForm mistake={mistake} occurrences={[...found, ...answeredBefore]} open={open} />
      ) : (
        <p class="quiet">{status}</p>
      )}
    </section>
  );
}
