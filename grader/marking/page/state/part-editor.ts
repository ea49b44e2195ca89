/** What each of a marker's actions on a part records. */

import type { PartGrade } from "../../../model/results/grade.js";
import type { Direction, Mark, RubricItem } from "../../../model/results/marking.js";
import { round } from "../../../model/results/points.js";
import { type GivenMark, isOfEarlierWork } from "../../../score/marking/given-marks.js";
import type { Ledger } from "../../../score/marking/ledger.js";
import {
  type ItemVersion,
  type Rubric,
  startsOf,
  unlessRemoved,
} from "../../../score/marking/rubric.js";
import { groupBy, sum } from "../../../support/collections.js";
import { digestOf } from "../../../support/digest.js";
import type { StudentRow } from "../../protocol.js";
import type { MarkingState, NewEntry } from "./use-marking.js";

/** One manual part of one student's work, as one marker sees it. */
export class PartEditor {
  readonly rubric: Rubric;
  readonly givenMarks: GivenMark[];
  /** The marker's own, or else another's to go on from. */
  readonly mark?: Mark;
  /** The rubric's, and then any that only this mark still holds. One that was made twice is here once. */
  readonly items: RubricItem[];
  /** What the part counts from. */
  readonly start: number;
  /** It has been counted both ways. */
  readonly isDirectionDisputed: boolean;
  private readonly ledger: Ledger;
  private readonly allItems: RubricItem[];
  private readonly own: GivenMark[];

  constructor(
    { marking, marker }: Pick<MarkingState, "marking" | "marker">,
    private readonly row: StudentRow,
    readonly part: PartGrade,
  ) {
    this.rubric = marking.rubric(part);
    this.ledger = marking.ledger;
    const starts = startsOf(part, this.ledger);
    this.start = starts[0];
    this.isDirectionDisputed = starts.length > 1;
    this.givenMarks = marking.givenMarks(row.grade.student, part);
    this.own = this.givenMarks.filter(({ by }) => by === marker);
    this.mark = (this.own.at(-1) ?? this.givenMarks[0])?.mark;
    const orphans = this.mark?.items.filter(({ id }) => !this.rubric.has(id)) ?? [];
    this.allItems = [...this.rubric.values()].flatMap(unlessRemoved).concat(orphans);
    this.items = this.allItems.filter((item) => {
      const twins = this.twinsOf(item);
      return twins.some((twin) => this.has(twin)) ? this.has(item) : twins[0] === item;
    });
  }

  has({ id }: RubricItem): boolean {
    return this.mark?.items.some((item) => item.id === id) ?? false;
  }

  /** With itself: the items that have its words and points, as when two copies of the folder each made it. */
  twinsOf({ id }: RubricItem): RubricItem[] {
    const keyOf = (item?: RubricItem): string => `${item?.points} ${plainWords(item?.text ?? "")}`;
    const key = keyOf(this.allItems.find((item) => item.id === id));
    return this.allItems.filter((item) => keyOf(item) === key);
  }

  /** The ways in which it now stands, where people changed it at the same time. */
  versionsOf({ id }: RubricItem): ItemVersion[] {
    const versions = groupBy(this.rubric.get(id) ?? [], ({ text, points, removed }) =>
      removed ? "" : `${points} ${plainWords(text)}`,
    );
    return [...versions.values()].map(([first]) => first);
  }

  /** Its id comes of its words, so that it is one item whoever makes it. */
  newItem(text: string, points: number): RubricItem {
    const id = `made ${digestOf(plainWords(text))}`;
    return { id: this.rubric.has(id) ? crypto.randomUUID() : id, text, points };
  }

  toggle(item: RubricItem): NewEntry {
    const { maxScore } = this.part;
    const { start = maxScore, items: old = [], typed = false } = this.rebased(this.mark) ?? {};
    const items = this.has(item) ? old.filter(({ id }) => id !== item.id) : [...old, item];
    if (items.length === 0 && !typed && this.wasUnmarked) return this.withdraw();
    if (old.length === 0 && start === maxScore)
      return this.marked(startsOf(this.part, this.ledger, item)[0], items, false);
    // Points that were typed over an item must leave no surplus behind, which would swallow the next.
    const worth = sum(items, ({ points }) => points);
    const [least, most] = [Math.min(0, -worth), Math.max(maxScore, maxScore - worth)];
    return this.marked(Math.min(Math.max(start, least), most), items, typed);
  }

  noItem(): NewEntry {
    return this.marked(this.start, [], false);
  }

  setPoints(points: number): NewEntry {
    const items = this.mark?.items ?? [];
    return this.marked(round(points - sum(items, (item) => item.points)), items, true);
  }

  get isOwn(): boolean {
    return this.own.length > 0;
  }

  withdraw(): NewEntry {
    return this.entry(undefined, this.own);
  }

  /** Only this replaces what someone else gave. Any other change leaves both standing. */
  keep(kept: GivenMark): NewEntry {
    const replaced = this.givenMarks.filter((given) => given !== kept || kept.mark);
    const { points, outOf, works } = kept;
    const { work } = this.row;
    // Only a marker's entry can say that the sheet's number holds for the work as it is now.
    if (!kept.mark && isOfEarlierWork(works, work) && outOf === this.part.maxScore)
      return this.entry(
        { start: points[0] ?? 0, typed: true, items: [], outOf, work },
        this.givenMarks,
      );
    return this.entry(this.rebased(kept.mark), replaced);
  }

  count(direction: Direction): NewEntry {
    const after = this.ledger.directions(this.part.id).map(({ id }) => id);
    return { kind: "direction", part: this.part.id, direction, after };
  }

  /** Whether no item can move a mark from where the part starts. */
  get countsWrongWay(): boolean {
    const signs = this.items.map(({ points }) => Math.sign(points));
    return this.start === 0 ? !signs.includes(1) : signs.includes(1) && !signs.includes(-1);
  }

  /** The way to count after this change, where it takes back the first item, which had decided that. */
  directionAfter(item: RubricItem, removed?: true): Direction | undefined {
    const { id, rubric = [] } = this.part;
    if (rubric.length > 0 || this.ledger.directions(id).length > 0 || !this.rubric.has(item.id))
      return undefined;
    const isCorrected = !removed && item.id === this.ledger.firstItem(id)?.id;
    const others = this.items.filter((each) => each.id !== item.id);
    const signs = (removed ? others : [...others, item]).map(({ points }) => Math.sign(points));
    if (this.start === 0)
      return (isCorrected && item.points < 0) || !signs.includes(1) ? "down" : undefined;
    return isCorrected && item.points > 0 && !signs.includes(-1) ? "up" : undefined;
  }

  changeItem(item: RubricItem, removed?: true): NewEntry {
    const twins = this.twinsOf(item).flatMap(({ id }) => (id === item.id ? [] : id));
    const versions = [item.id, ...twins].flatMap((id) => this.rubric.get(id) ?? []);
    const after = versions.map(({ origin }) => origin);
    const also = twins.length > 0 ? twins : undefined;
    return { kind: "item", part: this.part.id, item, removed, twins: also, after };
  }

  /** Whether nothing but the marker's own items has made a mark of it. */
  private get wasUnmarked(): boolean {
    const followsPlainMark = (id: string): boolean =>
      this.ledger
        .predecessorsOf(id)
        .some(
          (entry) =>
            entry.kind === "mark" &&
            entry.mark &&
            (entry.mark.items.length === 0 || followsPlainMark(entry.id)),
        );
    return this.givenMarks.every(
      (given) => this.own.includes(given) && !followsPlainMark(given.origin),
    );
  }

  /** For the work and the maximum as they are now. */
  private rebased(mark: Mark | undefined): Mark | undefined {
    if (!mark) return undefined;
    const outOf = this.part.maxScore;
    const start = mark.start === mark.outOf ? outOf : mark.start;
    return { ...mark, start, outOf, work: this.row.work };
  }

  private marked(start: number, items: RubricItem[], typed: boolean): NewEntry {
    const mark = { start, typed, items, outOf: this.part.maxScore, work: this.row.work };
    return this.entry(mark, this.own);
  }

  private entry(mark: Mark | undefined, replaced: GivenMark[]): NewEntry {
    const after = replaced.map(({ origin }) => origin);
    return { kind: "mark", student: this.row.grade.student, part: this.part.id, mark, after };
  }
}

function plainWords(text: string): string {
  return text.normalize().toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "");
}

/** As people type them: with a decimal comma, or a real minus sign. */
export function readPoints(text: string): number | undefined {
  const plain = text.trim().replace(",", ".").replace(/^[−–]/, "-");
  return /^[-+]?(\d+\.?\d{0,2}|\.\d{1,2})$/.test(plain) ? Number(plain) : undefined;
}
