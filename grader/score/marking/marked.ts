/** A grade with all that people have added to it. The marking page and the reports both use this. */

import type { Grade, PartGrade, SourceText } from "../../model/results/grade.js";
import type { EntryOf, Recipient, Remark } from "../../model/results/marking.js";
import { getOrInsert, groupBy } from "../../support/collections.js";
import { digestOf } from "../../support/digest.js";
import { type Marks, withMarks } from "../total.js";
import { locate } from "./anchors.js";
import { answeredMistakes, isRewritten, rewrittenKey } from "./answers.js";
import {
  type GivenMark,
  isOfEarlierWork,
  marksByMarkers,
  marksInSheet,
  withGivenMarks,
} from "./given-marks.js";
import type { Ledger } from "./ledger.js";
import { type Rubric, rubricOf, startsOf } from "./rubric.js";

export interface MarkerRemark extends Remark {
  entry: EntryOf<"comment" | "answer">;
}

export function workDigestOf({ detail }: Grade): string {
  return digestOf(JSON.stringify(detail?.sources ?? []));
}

/** One assignment's marks: the journals, and the sheet's row for each student. */
export class Marking {
  private readonly rubrics = new Map<string, Rubric>();

  /** `rewritten` has the answers whose lines are gone, for grades that come without their source. */
  constructor(
    readonly ledger: Ledger,
    private readonly sheet: Map<string, Marks>,
    private readonly rewritten?: Set<string>,
  ) {}

  rubric(part: PartGrade): Rubric {
    const key = JSON.stringify([part.id, part.rubric]);
    return getOrInsert(this.rubrics, key, () => rubricOf(part, this.ledger));
  }

  /** The sheet's number counts again once every mark that overruled it is withdrawn. */
  givenMarks(student: string, part: PartGrade): GivenMark[] {
    const markers = marksByMarkers(student, part, this.ledger, this.rubric(part));
    const { replaced } = this.ledger.marks(student, part.id);
    const inSheet = marksInSheet(part, this.sheet.get(student));
    const current = [...markers, ...inSheet.filter(({ origin }) => !replaced.has(origin))];
    return current.length > 0 ? current : inSheet;
  }

  /** Where two people changed one comment at once, both texts are kept. */
  remarks(student: string, sources: SourceText[]): MarkerRemark[] {
    const comments = [...this.ledger.comments(student).values()]
      .flatMap(({ heads }) => heads)
      .map((entry) => ({ entry, anchor: entry.anchor }));
    const answers = [...this.ledger.answers(student).values()].flatMap((heads) => {
      const given = heads.filter(({ recipient }) => recipient);
      const unlike = groupBy(given, ({ entry }) => entry.text).values();
      return [...unlike].map(([{ entry, recipient }]) => ({ entry, anchor: recipient?.anchor }));
    });
    return [...comments, ...answers]
      .filter(({ entry }) => entry.text !== "")
      .map(({ entry, anchor }) => {
        const place =
          anchor && (locate(anchor, sources) ?? { file: anchor.file, formerLines: anchor.quote });
        return { text: entry.text, ...place, entry };
      });
  }

  /** `work` must be given for a grade that has come without its source. */
  apply(grade: Grade, work: string = workDigestOf(grade)): Grade {
    const { student, detail } = grade;
    const parts = grade.parts.map((part) =>
      part.kind === "manual"
        ? withGivenMarks(part, this.givenMarks(student, part), work, startsOf(part, this.ledger)[0])
        : part,
    );
    const remarks = this.remarks(student, detail?.sources ?? []).map(
      ({ entry: _entry, ...remark }) => remark,
    );
    const inSheet = this.sheet.get(student);
    const now = {
      work,
      isRewritten: (entry: string, recipient: Recipient) =>
        this.rewritten?.has(rewrittenKey(entry, recipient)) ?? isRewritten(recipient, grade),
    };
    const marked = {
      ...grade,
      parts,
      remarks: unlessEmpty(remarks),
      answers: unlessEmpty(answeredMistakes(grade, now, this.ledger)),
      unsettled: unlessEmpty([...(grade.unsettled ?? []), ...(inSheet?.unsettled ?? [])]),
      sheetNotes: unlessEmpty([...(grade.sheetNotes ?? []), ...notesOn(inSheet, parts, work)]),
    };
    return withMarks(marked, inSheet);
  }
}

function notesOn(inSheet: Marks | undefined, parts: PartGrade[], work: string): string[] {
  const overruled = parts.flatMap((part) =>
    marksInSheet(part, inSheet)
      .filter(({ points }) => part.score !== null && points[0] !== part.score)
      .map(
        ({ points }) =>
          `${part.title} has ${points[0]} in marks.csv, which a marker has overruled.`,
      ),
  );
  const emptied = Object.entries(inSheet?.emptied ?? {})
    .filter(([column]) => (parts.find(({ id }) => id === column)?.score ?? null) === null)
    .map(([column, text]) => `marks.csv had ${text} under ${column}, and has it no more.`);
  const notes = [...overruled, ...emptied];
  if (isOfEarlierWork(inSheet?.overriddenWorks ?? [], work))
    notes.push(
      "The total was set by hand before the work last changed. To confirm it, change its reason.",
    );
  return notes;
}

function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
