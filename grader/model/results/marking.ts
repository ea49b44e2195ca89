/** What markers do. Each change is an entry, which is added to a journal and never altered. */

export interface RubricItem {
  id: string;
  text: string;
  /** Below 0 for one that takes points off. */
  points: number;
}

export interface LineRange {
  file: string;
  line: number;
  endLine: number;
}

/** Where a comment was made, with enough of the text to find the place in a resubmission. */
export interface Anchor extends LineRange {
  quote: string[];
  above: string[];
  below: string[];
  /** The function that it was in, or "" for none. Release 0.1 kept neither this nor `hasTwin`. */
  within?: string;
  /** The same lines stood somewhere else too. */
  hasTwin?: boolean;
}

/** One marker's mark for one part: `start`, plus the points of its items. */
export interface Mark {
  start: number;
  /** Whether `start` comes of typed points. If not, it follows the way that the part counts. */
  typed?: boolean;
  /** As they stood then. Only an item that the rubric no longer knows is taken from here. */
  items: RubricItem[];
  outOf: number;
  /** A digest of the source that was marked. */
  work: string;
}

export type Direction = "up" | "down";

/** One comment, and points back, for all who made a mistake. It says nothing of any student whom it does not name. */
export interface Answer {
  /** The id and the title of the mistake. */
  mistake: string;
  title: string;
  /** Only hidden cases show it, so students are not told its title. */
  hidden?: true;
  /** The checks that it failed for any of them. A ban goes by its finding's code. */
  checks: string[];
  text: string;
  /** The most that anyone gets back. */
  upTo: number | "all";
  students: Recipient[];
  leftOut: string[];
}

/** What one student gets of an answer, and how their work stood then. */
export interface Recipient {
  student: string;
  points: number;
  cost: number;
  /** The points of each part that it failed in. */
  earned: Record<string, number>;
  /** A digest of the source. */
  work: string;
  anchor?: Anchor;
}

export type MarkingChange =
  /** `twins` are the ids of the same item as other copies of the folder made it, which change with it. */
  | { kind: "item"; part: string; item: RubricItem; removed?: true; twins?: string[] }
  | ({ kind: "answer" } & Answer)
  /** Whether a part counts up from 0, or down from its maximum. */
  | { kind: "direction"; part: string; direction: Direction }
  /** With no mark, it withdraws one. */
  | { kind: "mark"; student: string; part: string; mark?: Mark }
  /** With no text, it deletes one. With no anchor, it is about the whole work. */
  | { kind: "comment"; student: string; comment: string; text: string; anchor?: Anchor }
  /** The students are dealt to the markers in turn. */
  | { kind: "share"; markers: string[]; students: string[] }
  | { kind: "undo"; of: string };

export type Entry<Own extends MarkingChange = MarkingChange> = Own & {
  /** Text that is saved while it is still being typed keeps one id, and the latest counts. */
  id: string;
  by: string;
  at: string;
  /** The entries that it replaces. Two that do not replace each other both stand. */
  after: string[];
};

export type EntryOf<Kind extends MarkingChange["kind"]> = Entry<
  Extract<MarkingChange, { kind: Kind }>
>;

/** A marker's comment, as a report shows it. */
export interface Remark extends Partial<LineRange> {
  text: string;
  /** The lines that it was made on, where the work no longer has them. */
  formerLines?: string[];
}
