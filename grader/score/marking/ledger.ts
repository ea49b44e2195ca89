/** Every marker's entries together. The order in which journals are merged changes nothing. */

import type {
  Direction,
  Entry,
  EntryOf,
  Recipient,
  RubricItem,
} from "../../model/results/marking.js";
import { getOrInsert, groupBy, unique } from "../../support/collections.js";

/** Of the entries about one thing, those that nothing replaces, and the ids of all that they replace. */
interface CurrentEntries<Own> {
  heads: Own[];
  replaced: Set<string>;
}

/** An answer as it stands for one student. With no recipient, it leaves them out. */
export interface OwnAnswer {
  entry: EntryOf<"answer">;
  recipient?: Recipient;
}

export class Ledger {
  /** Oldest first. */
  readonly entries: Entry[];
  private readonly byId: Map<string, Entry>;
  private readonly byTopic: Map<string, Entry[]>;
  private readonly answersByStudent = new Map<string, OwnAnswer[]>();
  private standing?: Map<string, EntryOf<"answer">>;
  private readonly usedDirections = new Map<string, Direction[]>();

  constructor(entries: Entry[]) {
    const inOrder = entries.toSorted((a, b) => Number(a.at > b.at) - Number(a.at < b.at));
    this.byId = new Map(inOrder.map((entry) => [entry.id, entry]));
    this.entries = unique(inOrder).filter((entry) => this.byId.get(entry.id) === entry);
    this.byTopic = groupBy(this.entries.toSorted(inOrderOfTime), topicOf);
    for (const entry of this.about("answer")) {
      const add = (student: string, recipient?: Recipient): unknown =>
        getOrInsert(this.answersByStudent, student, () => []).push({ entry, recipient });
      for (const recipient of entry.students) add(recipient.student, recipient);
      for (const student of entry.leftOut) add(student);
    }
  }

  marks(student: string, part: string): CurrentEntries<EntryOf<"mark">> {
    return this.current(this.about("mark", student, part));
  }

  /** By the item's id, in the order of their making. */
  items(part: string): Map<string, CurrentEntries<EntryOf<"item">>> {
    const entries = this.about("item", part).flatMap((entry) =>
      [entry.item.id, ...(entry.twins ?? [])].map((id) => ({
        ...entry,
        item: { ...entry.item, id },
      })),
    );
    return this.currentBy(entries, ({ item }) => item.id);
  }

  directions(part: string): EntryOf<"direction">[] {
    return this.current(this.about("direction", part)).heads;
  }

  /** How a part's marks were counted. Full marks that were given before it had any item do not tell. */
  directionsOfMarks(part: string, hasListedItems: boolean): Direction[] {
    return getOrInsert(this.usedDirections, `${hasListedItems} ${part}`, () => {
      const own = this.entries.filter(
        (entry): entry is EntryOf<"mark"> => entry.kind === "mark" && entry.part === part,
      );
      const marks = this.current(own).heads.flatMap(({ mark }) =>
        mark?.typed === false ? mark : [],
      );
      const telling = marks.filter(
        ({ items, start }) => items.length > 0 || start === 0 || hasListedItems,
      );
      return unique(telling.map(({ start }) => (start === 0 ? "up" : "down")));
    });
  }

  firstItem(part: string): RubricItem | undefined {
    return this.about("item", part).find((entry) => this.isLive(entry))?.item;
  }

  comments(student: string): Map<string, CurrentEntries<EntryOf<"comment">>> {
    return this.currentBy(this.about("comment", student), ({ comment }) => comment);
  }

  /** By the mistake's id. An entry replaces another only for the students whom it names. */
  answers(student: string): Map<string, OwnAnswer[]> {
    const all = groupBy(this.answersByStudent.get(student) ?? [], ({ entry }) => entry.mistake);
    return new Map(
      [...all].map(([mistake, own]) => {
        const { heads } = this.current(own.map(({ entry }) => entry));
        return [mistake, own.filter(({ entry }) => heads.includes(entry))];
      }),
    );
  }

  /** By the mistake's id: the latest answer that some student still has. */
  standingAnswers(): Map<string, EntryOf<"answer">> {
    this.standing ??= new Map(
      this.about("answer")
        .filter((entry) => entry.students.some(({ student }) => this.standsFor(student, entry)))
        .map((entry) => [entry.mistake, entry]),
    );
    return this.standing;
  }

  shares(): EntryOf<"share">[] {
    return this.current(this.about("share")).heads;
  }

  /** The marker's changes that have not been undone, the latest first. */
  undoable(marker: string): Entry[] {
    const own = this.entries.filter(({ by, kind }) => by === marker && kind !== "undo");
    return own.filter((entry) => this.isLive(entry)).reverse();
  }

  /** What has taken an entry's place altogether, so that undoing it would change nothing. */
  successorOf(entry: Entry): Entry | undefined {
    const isStanding =
      entry.kind === "answer"
        ? [...entry.students.map(({ student }) => student), ...entry.leftOut].some((student) =>
            this.standsFor(student, entry),
          )
        : this.current(this.byTopic.get(topicOf(entry)) ?? []).heads.includes(entry);
    if (isStanding) return undefined;
    return this.entries.findLast(
      (other) => this.isLive(other) && this.current([other]).replaced.has(entry.id),
    );
  }

  predecessorsOf(id: string): Entry[] {
    return this.byId.get(id)?.after.flatMap((older) => this.byId.get(older) ?? []) ?? [];
  }

  /** The marker's latest undo, unless they have changed something since. To redo is to undo it. */
  redoable(marker: string): { undo: Entry; change: Entry } | undefined {
    for (const entry of this.entries.filter(({ by }) => by === marker).reverse()) {
      if (entry.kind !== "undo") return undefined;
      const change = this.byId.get(entry.of);
      if (change && change.kind !== "undo" && this.isLive(entry)) return { undo: entry, change };
    }
    return undefined;
  }

  private standsFor(student: string, entry: EntryOf<"answer">): boolean {
    return (this.answers(student).get(entry.mistake) ?? []).some((own) => own.entry === entry);
  }

  private about<Kind extends Entry["kind"]>(kind: Kind, ...names: string[]): EntryOf<Kind>[] {
    return (this.byTopic.get(JSON.stringify([kind, ...names])) ?? []) as EntryOf<Kind>[];
  }

  /** `depth` ends a circle of undos, which only an edit by hand could make. */
  private isLive({ id }: Entry, depth = 0): boolean {
    return depth > 2 || !this.about("undo", id).some((undo) => this.isLive(undo, depth + 1));
  }

  private current<Own extends Entry>(entries: Own[]): CurrentEntries<Own> {
    const live = entries.filter((entry) => this.isLive(entry));
    const replaced = new Set(live.flatMap(({ after }) => after));
    // Through undone entries too, so that undoing a middle one brings no older one back.
    for (const id of replaced)
      for (const older of this.byId.get(id)?.after ?? []) replaced.add(older);
    return { heads: live.filter(({ id }) => !replaced.has(id)), replaced };
  }

  private currentBy<Own extends Entry>(
    entries: Own[],
    keyOf: (entry: Own) => string,
  ): Map<string, CurrentEntries<Own>> {
    return new Map([...groupBy(entries, keyOf)].map(([key, own]) => [key, this.current(own)]));
  }
}

/** Its kind, and whichever of these it names. */
function topicOf(entry: { kind: string; student?: string; part?: string; of?: string }): string {
  const { kind, student, part, of } = entry;
  return JSON.stringify([kind, student, part, of].filter((name) => name !== undefined));
}

/** Clocks only put things in order for showing. They never decide between two markers. */
function inOrderOfTime(a: Entry, b: Entry): number {
  return a.at + a.id < b.at + b.id ? -1 : 1;
}
