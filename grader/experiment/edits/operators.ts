/** Every operator, in tiers. A tier is listed at a statement only once the search has got that far. */

import type { SyntaxNode } from "../../model/source/syntax.js";
import type { Term } from "../values/site.js";
import type { Candidate, EditContext, EditOperator } from "./candidate.js";
import { copied, exitWith, type InsertOperator, specialCase, update } from "./insert.js";
import { exchanged, exchangedAcross, regrouped } from "./reorder.js";
import {
  otherKeyword,
  otherName,
  otherNumber,
  otherOperation,
  otherText,
  otherToken,
  replacingBy,
} from "./replace.js";
import { borrowedStatement, deleted, guardedBy, moved, restated } from "./statements.js";
import { reworded } from "./wording.js";
import { called, joined, otherItems, unwrapped, wrapped } from "./wrap.js";

export interface Tier {
  /** About the least that one of its edits costs. */
  cost: number;
  atNodes: EditOperator[];
  inGaps: InsertOperator[];
}

const atoms = ({ site }: EditContext): Term[] => site.atoms();
const conditions = ({ site }: EditContext): Term[] => site.conditions();
const calculations = ({ site }: EditContext): Term[] => site.calculations();
const tests = ({ site }: EditContext): Term[] => [...site.atoms(), ...site.conditions()];

export const TIERS: Tier[] = [
  { cost: 0, atNodes: [reworded], inGaps: [] },
  {
    cost: 1.5,
    atNodes: [otherToken, otherKeyword, otherNumber, otherName, unwrapped, exchanged, regrouped],
    inGaps: [],
  },
  {
    cost: 2.2,
    atNodes: [
      replacingBy(atoms),
      otherText,
      otherOperation,
      wrapped,
      called,
      otherItems,
      exchangedAcross,
      deleted,
      moved,
      restated,
      borrowedStatement,
    ],
    inGaps: [exitWith(atoms), update, copied],
  },
  {
    cost: 3.5,
    atNodes: [replacingBy(conditions), joined, guardedBy(tests)],
    inGaps: [specialCase],
  },
  { cost: 4.5, atNodes: [replacingBy(calculations)], inGaps: [exitWith(calculations)] },
];

/** The same edit at every matching place: in its own function, and in the whole file. */
export function everywhere(candidate: Candidate, context: EditContext): Candidate[] {
  const { node, changes, cost, gap, number: _number } = candidate;
  if (gap || node.isStatement || (node.kind === "name" && candidate.operator !== "wrap")) return [];
  const effectOf = (own: Candidate): string =>
    JSON.stringify(
      own.changes.map(({ start, end, replacement }) => [
        node.file.text.slice(start, end),
        replacement,
      ]),
    );
  const changesAt = (twin: SyntaxNode): Candidate["changes"] | undefined => {
    if (twin.text !== node.text)
      return twin.kind === "string"
        ? otherText(twin, context).find((it) => effectOf(it) === effectOf(candidate))?.changes
        : undefined;
    const shift = twin.start - node.start;
    return twin.role === "target"
      ? undefined
      : changes.map((it) => ({ ...it, start: it.start + shift, end: it.end + shift }));
  };
  const others = node.root.descendants(node.kind);
  context.site.situation.charge(others.length);
  const all = others.flatMap((twin) => {
    const own = twin !== node && changesAt(twin);
    return own ? { twin, own } : [];
  });
  const near = all.filter(({ twin }) => twin.scope === node.scope);
  return [near, ...(all.length > near.length ? [all] : [])]
    .filter(({ length }) => length > 0 && length <= 8)
    .map((some) => ({
      ...candidate,
      number: undefined,
      changes: [...changes, ...some.flatMap(({ own }) => own)].sort((a, b) => a.start - b.start),
      twins: some.map(({ twin }) => twin),
      cost: cost + 1.2,
    }));
}
