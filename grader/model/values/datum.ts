/** Values in a form to calculate with, so that the search can tell what an edit would do without a run. */

import type { Expected } from "./expected.js";
import { isNothing, isNumeric, type Value } from "./value.js";

/** The result of what would be an error, such as an index past the end. */
export const CRASH = Symbol("crash");

/** `undefined` is a value that is not known. */
export type Datum =
  number | string | boolean | null | Datum[] | Map<Datum, Datum> | typeof CRASH | undefined;

export type DatumType = "number" | "text" | "truth" | "list" | "map" | "nothing";

export function asTuple(items: Datum[]): Datum[] {
  return Object.assign(items, { isTuple: true });
}

export function datumOf(value: Value | Expected): Datum {
  if (isNumeric(value)) return Number(value.text);
  if (isNothing(value)) return null;
  if (value.kind === "string") return value.text;
  if (value.kind === "boolean") return value.value;
  if ("entries" in value)
    return new Map(value.entries.map((entry) => [datumOf(entry.key), datumOf(entry.value)]));
  if (!("items" in value) || value.kind === "oneOf" || value.kind === "unordered") return undefined;
  const items = value.items.map(datumOf);
  return value.kind === "tuple" ? asTuple(items) : items;
}

export function typeOf(datum: Datum): DatumType | undefined {
  if (typeof datum === "number") return "number";
  if (typeof datum === "string") return "text";
  if (typeof datum === "boolean") return "truth";
  if (typeof datum !== "object") return undefined;
  return datum === null ? "nothing" : Array.isArray(datum) ? "list" : "map";
}

/** With `isLoose`, as a case compares: a tuple equals a list, and numbers may differ a little. */
export function isEqual(a: Datum, b: Datum, isLoose = false): boolean {
  if (a === b) return true;
  if (typeof a === "number" && typeof b === "number")
    return isLoose && Math.abs(a - b) <= 1e-9 * Math.abs(a);
  if (a instanceof Map && b instanceof Map) return isEqual([...a], [...b], isLoose);
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
  return (
    (isLoose || "isTuple" in a === "isTuple" in b) &&
    a.every((item, index) => isEqual(item, b[index], isLoose))
  );
}

export function isTrue(datum: Datum): boolean {
  if (datum instanceof Map) return datum.size > 0;
  return Array.isArray(datum) ? datum.length > 0 : Boolean(datum);
}

/** The same for equal values, and seldom for others. */
export function keyOf(datum: Datum): string {
  if (datum instanceof Map) return keyOf([...datum]);
  if (Array.isArray(datum)) return `[${datum.map(keyOf)}${"isTuple" in datum ? ")" : "]"}`;
  return typeof datum === "string" ? `"${datum}` : String(datum);
}
