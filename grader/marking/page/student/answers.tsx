/** The answers that one student has, has been left out of, or is offered. */

import type { JSX } from "preact";
import type { AnsweredMistake, Grade } from "../../../model/results/grade.js";
import type { EntryOf } from "../../../model/results/marking.js";
import { Prose, Writing } from "../../../report/html/text.js";
import { findingsByMistake } from "../../../report/mistakes.js";
import { earnedIn, lostIn } from "../../../score/marking/answers.js";
import type { OwnAnswer } from "../../../score/marking/ledger.js";
import { readable } from "../../../support/characters.js";
import { unique } from "../../../support/collections.js";
import { plural } from "../../../support/words.js";
import { occurrenceIn } from "../../occurrence.js";
import type { Occurrence } from "../../protocol.js";
import { answerEntry, pointsFor } from "../state/answering.js";
import type { Student } from "../state/roster.js";
import { usePage } from "../state/use-marking.js";

interface Props {
  student: Student;
  work: Grade;
}

export function Answers({ student, work }: Props): JSX.Element {
  const { ledger } = usePage().marking;
  const given = student.grade.answers?.map(({ mistake }) => mistake) ?? [];
  return (
    <>
      {unique([...given, ...findingsByMistake(work).keys()]).map((id) => {
        const answer = ledger.standingAnswers().get(id);
        return answer && <OneAnswer key={id} student={student} work={work} answer={answer} />;
      })}
    </>
  );
}

function OneAnswer({ student, work, answer }: Props & { answer: EntryOf<"answer"> }): JSX.Element {
  const { marking, record } = usePage();
  const { mistake, title } = answer;
  const name = student.grade.student;
  const heads = marking.ledger.answers(name).get(mistake) ?? [];
  const answered = student.grade.answers?.find((each) => each.mistake === mistake);
  const found = occurrenceIn(work, mistake);
  const button = (label: string, words: typeof answer, to?: Occurrence): JSX.Element => (
    <button
      key={label}
      type="button"
      onClick={() => record(answerEntry(words, to ? [to] : [], to ? [] : [name], marking.ledger))}
    >
      {label}
    </button>
  );
  /** For the work as it is now, and no more than its checks still lose. */
  const keep = (label: string, { entry, recipient }: OwnAnswer): JSX.Element => {
    const to =
      recipient &&
      (found ?? {
        ...recipient,
        cost: Math.min(recipient.cost, lostIn(work, entry.checks)),
        earned: earnedIn(work, entry.checks),
        work: student.work,
        checks: entry.checks,
      });
    return button(`${label}, with ${to ? pointsFor(to, entry.upTo) : 0} back`, entry, to);
  };
  const latest = heads.findLast(({ recipient }) => recipient);
  const needsMarker = heads.length === 0 || answered?.changed || answered?.disputed;
  return (
    <section class={needsMarker ? "answer settle" : "answer"} aria-label="Answer">
      <p>
        <strong>
          <Prose text={title} />
        </strong>
        <br />
        {answered ? stateOf(answered, latest) : offerOf(answer, found, heads.length > 0)}
        {!answered && answer.text && (
          <q>
            <Writing text={answer.text} />
          </q>
        )}
      </p>
      <p class="buttons">
        {answered?.disputed && heads.map((own) => keep(`Keep ${readable(own.entry.by)}'s`, own))}
        {answered?.changed && latest && keep("Keep it", latest)}
        {!answered && found && button("Give it", answer, found)}
        {/* Apart from the others, which would else take its place under the pointer. */}
        <span class="apart">
          {(answered || heads.length === 0) && button("Leave this student out", answer)}
        </span>
      </p>
    </section>
  );
}

function stateOf({ points, changed, disputed }: AnsweredMistake, own?: OwnAnswer): string {
  if (disputed) return "Markers gave different points back, so the total is pending.";
  const given = own?.recipient?.points ?? 0;
  const back = given > 0 ? `, with ${plural(given, "point")} back` : "";
  return [
    `Answered by ${readable(own?.entry.by ?? "")}${back}.`,
    changed && `The ${changed === "work" ? "work" : "assignment"} has changed since.`,
    points < given &&
      `Of those points, ${points} count${changed ? " now" : ", since bans take the rest"}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function offerOf(
  { by, upTo }: EntryOf<"answer">,
  found: Occurrence | undefined,
  isLeftOut: boolean,
): string {
  const points = found ? pointsFor(found, upTo) : 0;
  const back = points > 0 ? ` It would give ${plural(points, "point")} back.` : "";
  const lead = isLeftOut
    ? "This student is left out of its answer."
    : `${readable(by)} answered it for others.`;
  return `${lead}${back} `;
}
