/** Every operator, in tiers. A tier is listed at a statement only once the search has got that far. */

import { called, otherBrackets, otherItems } from "./calls.js";
import type { EditOperator, TermSource } from "./candidate.js";
import { exit, specialCase } from "./exits.js";
import { copied, firstValue, type InsertOperator, step, update } from "./insert.js";
import { otherNumber, otherText } from "./literals.js";
import { otherName } from "./names.js";
import { exchanged, exchangedAcross, regrouped } from "./reorder.js";
import { otherKeyword, otherOperation, otherToken, replacingBy } from "./replace.js";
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
  {
    cost: 2,
    atNodes: [exchanged, exchangedAcross, regrouped, otherText, called, otherBrackets, restated],
  },
  { cost: 2.3, atNodes: [replacingBy(plainAtoms)], inGaps: [exit, copied] },
  {
    cost: 2.8,
    atNodes: [otherOperation, wrappedWith(plainAtoms, 1), otherItems, deleted, moved],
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
  { cost: 5, atNodes: [replacingBy(calculations)] },
  {
    cost: 5.5,
    atNodes: [replacingBy(furtherTests), joinedWith(furtherTests)],
    inGaps: [specialCase(furtherTests)],
  },
];

/** For a statement that no failing case runs: it should stand elsewhere, or be no branch of another. */
export const UNREACHED: Tier = { cost: 2.8, atNodes: [moved, otherKeyword] };
