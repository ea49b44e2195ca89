import type { Verdict } from "../../model/results/verdict.js";
import { inserting, replacing } from "../../model/source/edit.js";
import type { EditSyntax, Pitfall } from "../../model/source/edit-syntax.js";
import { isEvident } from "../../model/source/flaws.js";
import type { Replacement, SyntaxNode } from "../../model/source/syntax.js";
import { sortedBy } from "../../support/collections.js";
import type { Gap } from "../source/layout.js";
import { needsBrackets } from "../source/spelling.js";
import type { Rewrite } from "../values/expressions.js";
import type { Site } from "../values/site.js";
import type { Term } from "../values/term.js";

/** One edit that may fix a program. Its changes are made together. */
export interface Candidate {
  operator: "replace" | "wrap" | "unwrap" | "reorder" | "insert" | "delete" | "move" | "reword";
  /** Where the mistake is. */
  node: SyntaxNode;
  changes: Replacement[];
  /** How unlikely it is that a teacher would make it, in about bits. */
  cost: number;
  /** How far its place is from where the trouble shows, in the same measure. */
  distance?: number;
  /** What the node then gives, where that can be told without a run. */
  rewrite?: Rewrite;
  /** Where it puts statements. */
  gap?: Gap;
  /** It holds text of the reference's. */
  isBorrowed?: boolean;
  /** It makes its line one that the reference has too. */
  isAligned?: boolean;
  /** The values that were traced say that it gives a failing case its result. */
  isSolved?: boolean;
  /** It takes a number from one value to another, and can be made again with any. */
  number?: { from: number; to: number; with(value: number, cost: number): Candidate };
  /** Where the same edit is made at several places: that at each, in the order of the source. */
  parts?: [Candidate, ...Candidate[]];
  pitfall?: Pitfall;
}

/** What an operator knows besides its node. */
export interface EditContext {
  site: Site;
  /** The failing case that the edits are for. */
  target: Verdict;
  /** The failing case crashes here, or gives another type of result than it should. */
  isMistyped: boolean;
}

export type TermSource = (site: Site) => Term[];

export type EditOperator = (node: SyntaxNode, context: EditContext) => Candidate[];

/** Most edits are ruled out before their text is needed. */
export function withChanges(
  candidate: Omit<Candidate, "changes">,
  make: () => Replacement[],
): Candidate {
  return Object.assign(new Unwritten(make), candidate);
}

class Unwritten {
  #changes: Replacement[] | (() => Replacement[]);

  constructor(make: () => Replacement[]) {
    this.#changes = make;
  }

  get changes(): Replacement[] {
    if (typeof this.#changes === "function") this.#changes = this.#changes();
    return this.#changes;
  }
}

/** A copy with some fields changed. A spread would lose changes that are not written yet. */
export function amended(candidate: Candidate, fields: Partial<Candidate>): Candidate {
  return { ...candidate, changes: candidate.changes, ...fields };
}

/** The same edit at one place or more. It is told at the first. */
export function atOnce(edits: Candidate[]): Candidate {
  const parts = sortedBy(edits, ({ node }) => [node.start]) as [Candidate, ...Candidate[]];
  const [first] = parts;
  const changes = parts.flatMap((part) => part.changes);
  return parts[1] ? { ...first, number: undefined, changes, parts, cost: first.cost + 0.8 } : first;
}

/** With the import that its text needs, if the file lacks that. */
export function withImport(edit: Candidate, { maths }: EditSyntax): Candidate {
  const { root, file } = edit.node;
  const uses = ({ replacement }: Replacement): boolean => replacement.includes(`${maths.name}.`);
  if (!maths.import || !edit.changes.some(uses) || file.text.includes(maths.import)) return edit;
  const first = root.children.find(({ text }) => !/^(["']|from __)/.test(text)) ?? root;
  return amended(edit, { changes: [inserting(first.start, `${maths.import}\n`), ...edit.changes] });
}

/** An expression in the place of the node. */
export function replacement(node: SyntaxNode, term: Term, cost: number): Candidate {
  const { expression, isBorrowed } = term;
  return withChanges(
    { operator: "replace", node, cost, rewrite: () => expression, isBorrowed },
    () => [replacing(node, needsBrackets(term.text, node) ? `(${term.text})` : term.text)],
  );
}

/** It mends a slip of wording or an evident flaw, which is wrong whatever else is. */
export function isSure({ operator, cost, pitfall }: Candidate): boolean {
  if (operator === "reword") return cost < 3;
  return pitfall !== undefined && (isEvident(pitfall) || cost <= 1);
}

export function overlap(one: Candidate, other: Candidate): boolean {
  const meet = (a: Replacement, b: Replacement): boolean =>
    (a.start < b.end && b.start < a.end) || (a.start === b.start && a.end === b.end && !one.gap);
  if (one.node.file !== other.node.file) return false;
  const isWhole = ({ pitfall, operator }: Candidate): boolean => !pitfall && operator !== "insert";
  if (one.node === other.node && !one.node.isStatement && isWhole(one) && isWhole(other))
    return true;
  return one.changes.some((a) => other.changes.some((b) => meet(a, b)));
}

export function keyOf({ node, changes }: Candidate): string {
  return node.file.path + changes.map((it) => `${it.start} ${it.end} ${it.replacement}`).join();
}
