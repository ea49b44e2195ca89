/**
 * The operators and common calls that fixes are made of. Each language says how it spells them.
 * Their results only put edits in order, so they need not be exact in every language.
 */

import { CRASH, type Datum, isEqual, isTrue } from "./datum.js";

export interface Operation {
  /** `sequence` is a text or a list, and `collection` also a map. */
  signatures: { takes: string[]; gives: string }[];
  /** How unlikely it is that a student left it out. With none, it is only read and never written. */
  cost?: number;
  /** With none, its result is not known. */
  apply?: (...operands: never[]) => Datum;
}

type Sequence = string | Datum[];
type Collection = Sequence | Map<Datum, Datum>;

const LONGEST = 200;

/** The types are written as in `number number → number | text text → text`. */
function operation(types: string, cost?: number, apply?: Operation["apply"]): Operation {
  const signatures = types.split(" | ").map((each) => {
    const [takes = "", gives = ""] = each.split(" → ");
    return { takes: takes.split(" "), gives };
  });
  return { signatures, cost, apply };
}

function arithmetic(cost: number, apply: (a: number, b: number) => number): Operation {
  return operation("number number → number", cost, (a: number, b: number) =>
    Number.isFinite(apply(a, b)) ? apply(a, b) : CRASH,
  );
}

function ordering(apply: (a: number, b: number) => boolean): Operation {
  return operation("number number → truth", 1.5, apply);
}

const sizeOf = (all: Collection): number => (all instanceof Map ? all.size : all.length);
const itemsOf = (all: Collection): Datum[] => [...(all instanceof Map ? all.keys() : all)];
const itemAt = (all: Sequence, index: number): Datum =>
  Number.isInteger(index) && index < all.length && index >= -all.length ? all.at(index) : CRASH;

function holds(item: Datum, all: Collection): boolean {
  if (typeof all === "string") return all.includes(String(item));
  return itemsOf(all).some((each) => isEqual(each, item));
}

function numberIn(value: number | string): Datum {
  return Number.isNaN(Number(value)) ? CRASH : Number(value);
}

function ofNumbers(apply: (...numbers: number[]) => number): Operation {
  return operation("list → number", 4, (all: Datum[]) =>
    all.length > 0 && all.every((each) => typeof each === "number") ? apply(...all) : undefined,
  );
}

function range(from: number, to: number, step = 1): Datum {
  const length = Math.max(0, Math.ceil((to - from) / step));
  return length <= LONGEST ? Array.from({ length }, (_, index) => from + index * step) : undefined;
}

const ALIKE = "number number → truth | text text → truth | list list → truth";
const MEMBERSHIP = "any list → truth | text text → truth | any map → truth";
const CUTTING = "text number → text | list number → list";

export const OPERATIONS = {
  add: operation(
    "number number → number | text text → text | list list → list",
    2,
    (a: string | Datum[], b: string) => (Array.isArray(a) ? [...a, ...b] : a + b),
  ),
  subtract: arithmetic(2, (a, b) => a - b),
  multiply: arithmetic(2.5, (a, b) => a * b),
  divide: arithmetic(3, (a, b) => a / b),
  divideDown: arithmetic(3.5, (a, b) => Math.floor(a / b)),
  divideUp: arithmetic(4.5, (a, b) => Math.ceil(a / b)),
  remainder: arithmetic(3.5, (a, b) => a - b * Math.floor(a / b)),
  power: arithmetic(3.5, (a, b) => a ** b),
  larger: arithmetic(3.5, Math.max),
  smaller: arithmetic(3.5, Math.min),
  roundTo: arithmetic(3.5, (a, places) => Math.round(a * 10 ** places) / 10 ** places),
  negate: operation("number → number", 4, (a: number) => 0 - a),
  absolute: operation("number → number", 3.5, Math.abs),
  round: operation("number → number", 4, Math.round),
  floor: operation("number → number", 4, Math.floor),
  ceiling: operation("number → number", 4.5, Math.ceil),
  root: operation("number → number", 4.5, Math.sqrt),

  less: ordering((a, b) => a < b),
  atMost: ordering((a, b) => a <= b),
  greater: ordering((a, b) => a > b),
  atLeast: ordering((a, b) => a >= b),
  equal: operation(ALIKE, 1.3, (a: Datum, b: Datum) => isEqual(a, b)),
  unequal: operation(ALIKE, 1.3, (a: Datum, b: Datum) => !isEqual(a, b)),
  within: operation(MEMBERSHIP, 1.5, holds),
  notWithin: operation(MEMBERSHIP, 1.5, (a: Datum, all: Collection) => !holds(a, all)),
  isEmpty: operation("collection → truth", 1, (all: Collection) => sizeOf(all) === 0),
  isFilled: operation("collection → truth", 1.5, (all: Collection) => sizeOf(all) > 0),
  divides: operation("number number → truth", 2.5, (a: number, b: number) => a % b === 0),
  and: operation("truth truth → truth", 2, (a: Datum, b: Datum) => (isTrue(a) ? b : a)),
  or: operation("truth truth → truth", 2, (a: Datum, b: Datum) => (isTrue(a) ? a : b)),
  not: operation("truth → truth", 1, (a: Datum) => !isTrue(a)),

  length: operation("collection → number", 1, sizeOf),
  item: operation(
    "text number → text | list number → any | map any → any",
    1.5,
    (all: Collection, key: number) => (all instanceof Map ? all.get(key) : itemAt(all, key)),
  ),
  last: operation("text → text | list → any", 2.5, (all: Sequence) => itemAt(all, -1)),
  itemOrZero: operation("map any → any", 2.5),
  from: operation(CUTTING, 2.5, (all: Sequence, start: number) => all.slice(start)),
  upTo: operation(CUTTING, 2.5, (all: Sequence, end: number) => all.slice(0, end)),
  count: operation("list any → number | text text → number", 3.5),
  position: operation("list any → number | text text → number", 4),
  largest: ofNumbers(Math.max),
  smallest: ofNumbers(Math.min),
  total: ofNumbers((...all) => all.reduce((a, b) => a + b)),
  distinct: operation("list → list", 4.5, (all: Datum[]) => [...new Set(all)]),
  sorted: operation("list → list", 4, (all: number[]) =>
    all.some((each) => typeof each === "object")
      ? undefined
      : all.toSorted((a, b) => (a < b ? -1 : 1)),
  ),
  reversed: operation("list → list", 3.5, (all: Datum[]) => all.toReversed()),
  backwards: operation("text → text", 4, (text: string) => [...text].reverse().join("")),
  inList: operation("any → list", 3, (item: Datum) => [item]),
  range: operation("number → list", 3, (to: number) => range(0, to)),
  rangeFrom: operation("number number → list", undefined, range),
  positions: operation("sequence → list", 3.5, (all: Sequence) => range(0, all.length)),
  values: operation("map → list", 3.5, (all: Map<Datum, Datum>) => [...all.values()]),
  entries: operation("map → list", 3.5),

  toList: operation("collection → list", 3, itemsOf),
  toTuple: operation("list → list", 4.5),
  toText: operation("number → text", 3, (a: number) => String(a)),
  toNumber: operation("text → number", 3, numberIn),
  toInteger: operation("text → number | number → number", 2.8, (a: number | string) =>
    numberIn(Math.trunc(Number(a))),
  ),
  lower: operation("text → text", 3.5, (text: string) => text.toLowerCase()),
  upper: operation("text → text", 4, (text: string) => text.toUpperCase()),
  trimmed: operation("text → text", 4, (text: string) => text.trim()),
  words: operation("text → list", 4, (text: string) => text.match(/\S+/g) ?? []),
  joined: operation("list → text", 3.5, (all: Datum[]) => all.join("")),
} satisfies Record<string, Operation>;

export type OperationName = keyof typeof OPERATIONS;
