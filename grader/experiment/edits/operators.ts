/** Every operator, in tiers. A tier is listed at a statement only once the search has got that far. */

import type { SyntaxNode } from "../../model/source/syntax.js";
import { unique } from "../../support/collections.js";
import { isComparison, operandsOf } from "../source/nodes.js";
import { called, otherItems } from "./calls.js";
import {
  amended,
  type Candidate,
  type EditContext,
  type EditOperator,
  type TermSource,
} from "./candidate.js";
import { exitWith, specialCase } from "./exits.js";
import { copied, firstValue, type InsertOperator, rewritten, step, update } from "./insert.js";
import { otherNumber, otherText } from "./literals.js";
import { exchanged, exchangedAcross, regrouped } from "./reorder.js";
import { otherKeyword, otherName, otherOperation, otherToken, replacingBy } from "./replace.js";
import { restated } from "./restate.js";
import { borrowedStatement, deleted, guardedBy, moved, repeated } from "./statements.js";
import { reworded } from "./wording.js";
import { joinedWith, unwrapped, wrappedWith } from "./wrap.js";

export interface Tier {
  /** About the least that one of its edits costs. */
  cost: number;
  atNodes: EditOperator[];
  inGaps?: InsertOperator[];
}

const atomsBetween =
  (least: number, most: number): TermSource =>
  (site) =>
    site.atoms().filter(({ cost }) => cost > least && cost <= most);
const [plainAtoms, furtherAtoms] = [atomsBetween(0, 1.9), atomsBetween(1.9, 9)];
const calculations: TermSource = (site) => site.compounds("calculations");
const furtherTests: TermSource = (site) => site.compounds("furtherTests");
const plainTests: TermSource = (site) => [
  ...site.atoms().filter(({ type }) => type === "truth"),
  ...site.compounds("plainTests"),
];

export const TIERS: Tier[] = [
  { cost: 0, atNodes: [reworded] },
  {
    cost: 1.5,
    atNodes: [otherToken, otherKeyword, otherNumber, otherName, unwrapped, repeated],
    inGaps: [firstValue, step],
  },
  { cost: 2, atNodes: [exchanged, exchangedAcross, regrouped, otherText, called, restated] },
  { cost: 2.3, atNodes: [replacingBy(plainAtoms)], inGaps: [exitWith(atomsBetween(0, 9)), copied] },
  {
    cost: 2.8,
    atNodes: [otherOperation, wrappedWith(plainAtoms, 1), otherItems, deleted, moved, rewritten],
  },
  {
    cost: 3.2,
    atNodes: [replacingBy(furtherAtoms), wrappedWith(plainAtoms, 2), borrowedStatement],
  },
  {
    cost: 3.4,
    atNodes: [replacingBy(plainTests), joinedWith(plainTests)],
    inGaps: [specialCase(plainTests)],
  },
  {
    cost: 4,
    atNodes: [wrappedWith(atomsBetween(1.9, 3.6), 2), guardedBy(plainTests)],
    inGaps: [update],
  },
  { cost: 5, atNodes: [replacingBy(calculations)], inGaps: [exitWith(calculations)] },
  {
    cost: 5.5,
    atNodes: [replacingBy(furtherTests), joinedWith(furtherTests), guardedBy(furtherTests)],
    inGaps: [specialCase(furtherTests)],
  },
];

export const UNREACHED: Tier = { cost: 2.8, atNodes: [moved] };

/** The same edit at every matching place: in its own function, and in the whole file. */
export function everywhere(candidate: Candidate, context: EditContext): Candidate[] {
  const { node, changes, cost, gap } = candidate;
  if (
    gap ||
    node.isStatement ||
    (node.kind === "name" && node.role !== "callee" && candidate.operator !== "wrap")
  )
    return [];
  const effectOf = (own: Pick<Candidate, "changes">): string =>
    JSON.stringify(
      own.changes.map(({ start, end, replacement }) => [
        node.file.text.slice(start, end),
        replacement,
      ]),
    );
  const changesAt = (twin: SyntaxNode): Candidate["changes"] | undefined => {
    const shifted = changes.map((it) => {
      const shift = it.start === node.start ? twin.start - node.start : twin.end - node.end;
      return { ...it, start: it.start + shift, end: it.end + shift };
    });
    if (twin.text === node.text)
      return twin.role === "target" && node.kind === "name" ? undefined : shifted;
    if (twin.kind === "string")
      return otherText(twin, context).find((it) => effectOf(it) === effectOf(candidate))?.changes;
    // Both sides of a comparison or of an exchange may need the same.
    const isAlike =
      effectOf({ changes: shifted }) === effectOf(candidate) && twin.statement === node.statement;
    return isAlike &&
      /wrap/.test(candidate.operator) &&
      (twin.end <= node.start || twin.start >= node.end)
      ? shifted
      : undefined;
  };
  const others = [
    ...node.root.descendants(node.kind),
    ...(isComparison(node.parent) ? operandsOf(node.parent) : []),
  ];
  context.site.situation.charge(others.length);
  const all = unique(others).flatMap((twin) => {
    const own = twin !== node && changesAt(twin);
    return own ? { twin, own } : [];
  });
  const same = all.filter(({ twin }) => twin.text === node.text || twin.kind === "string");
  const near = same.filter(({ twin }) => twin.scope === node.scope);
  const beside = all.filter(
    ({ twin }) =>
      twin.statement === node.statement &&
      (twin.parent === node.parent || candidate.operator === "unwrap"),
  );
  return [beside, near, same]
    .filter(({ length }) => length > 0 && length <= 8)
    .map((some) =>
      amended(candidate, {
        number: undefined,
        changes: [...changes, ...some.flatMap(({ own }) => own)].sort((a, b) => a.start - b.start),
        twins: some.map(({ twin }) => twin),
        cost: cost + 0.8,
      }),
    );
}
