/** The one comparison of what a fixture expects with what a program gave. */

import { type Expected, regexOf } from "../model/values/expected.js";
import {
  instantOf,
  isNothing,
  isNumeric,
  type Mapping,
  membersOf,
  type Numeric,
  textValue,
  type Value,
} from "../model/values/value.js";
import { piecesFound } from "../support/whole-text.js";
import { pairsOff } from "./pairing.js";

type Kind = Value["kind"];

const RELATIVE_TOLERANCE = 1e-9;
/** How far a float may be from a whole number, however large. */
const WHOLE_TOLERANCE = 1e-6;

const NUMBERS: Kind[] = ["int", "float", "number"];
const SEQUENCES: Kind[] = ["list", "tuple", "array"];

/** What plain YAML accepts. */
const LENIENT: Partial<Record<Kind, Kind[]>> = {
  none: ["none", "null", "undefined"],
  int: NUMBERS,
  float: NUMBERS,
  list: SEQUENCES,
  dict: ["dict", "object"],
};

/** What a tag accepts besides its own kind, in a language that has one type for several. */
const NEAREST: Partial<Record<Kind, Kind>> = {
  null: "none",
  undefined: "none",
  int: "number",
  float: "number",
  list: "array",
  tuple: "array",
  map: "dict",
};

/** `within` is an absolute tolerance for every number in the value. */
export function matches(expected: Expected, actual: Value, within?: number): boolean {
  const same = (wanted: Expected, found: Value): boolean => matches(wanted, found, within);
  if (expected.kind === "any") return true;
  if (expected.kind === "regex")
    return actual.kind === "string" && regexOf(expected.source).test(actual.text);
  if (expected.kind === "contains")
    return (
      actual.kind === "string" &&
      piecesFound(actual.text, expected.pieces) === expected.pieces.length
    );
  if (expected.kind === "oneOf") return expected.items.some((item) => same(item, actual));
  if (expected.kind === "unordered")
    return "items" in actual && pairsOff(expected.items, actual.items, same, fingerprint);
  if (!acceptsKind(expected, actual.kind)) return false;

  if (isNumeric(expected)) return isNumeric(actual) && sameNumber(expected, actual, within);
  if ("entries" in expected) return "entries" in actual && sameEntries(expected, actual, same);
  if ("items" in expected && "items" in actual) {
    if (expected.kind === "set") return pairsOff(expected.items, actual.items, same, fingerprint);
    return (
      expected.items.length === actual.items.length &&
      expected.items.every((item, index) => same(item, actual.items[index] as Value))
    );
  }
  return fingerprint(expected) === fingerprint(actual);
}

function acceptsKind({ kind, exact }: { kind: Kind; exact?: true }, actual: Kind): boolean {
  return (
    kind === actual || NEAREST[kind] === actual || (!exact && !!LENIENT[kind]?.includes(actual))
  );
}

function sameNumber(expected: Numeric, actual: Numeric, within: number | undefined): boolean {
  const isWhole = ({ kind, text }: Numeric): boolean =>
    kind === "int" || (kind === "number" && Number.isSafeInteger(Number(text)));
  if (isWhole(expected) && isWhole(actual)) {
    const gap = BigInt(expected.text) - BigInt(actual.text);
    return (gap < 0 ? -gap : gap) <= (within ?? 0);
  }
  const [wanted, found] = [Number(expected.text), Number(actual.text)];
  if (!Number.isFinite(wanted) || !Number.isFinite(found))
    return expected.kind !== "int" && actual.kind !== "int" && Object.is(wanted, found);
  if (within === undefined && missesWholeNumber(expected, actual)) return false;
  const size = Math.max(Math.abs(wanted), Math.abs(found));
  // Rounding must not put a number just outside a bound that it is on.
  const allowed = within === undefined ? size * RELATIVE_TOLERANCE : within + size * Number.EPSILON;
  return Math.abs(wanted - found) <= allowed;
}

/** The relative tolerance alone would let 10000200008.0 pass for 10000200001. */
function missesWholeNumber(expected: Numeric, actual: Numeric): boolean {
  const [wanted, found] = [Number(expected.text), Number(actual.text)];
  const isLargeFloat = actual.kind === "float" && Math.abs(found) > Number.MAX_SAFE_INTEGER;
  // A language that has integers could have given every digit. Another can only give the nearest.
  if (expected.kind === "int" && isLargeFloat) return BigInt(found) !== BigInt(expected.text);
  const hasWhole =
    expected.kind === "int" || (actual.kind === "int" && Number.isSafeInteger(found));
  return hasWhole && Math.abs(wanted - found) > WHOLE_TOLERANCE;
}

function sameEntries(
  expected: Mapping<Expected>,
  actual: Mapping<Value>,
  same: (wanted: Expected, found: Value) => boolean,
): boolean {
  // An object has no keys but text.
  const wanted = expected.entries.map(({ key, value }) => ({
    key: actual.kind === "object" ? asText(key) : key,
    value,
  }));
  return pairsOff(
    wanted,
    actual.entries,
    (ours, theirs) => matches(ours.key, theirs.key) && same(ours.value, theirs.value),
    ({ key }) => fingerprint(key),
  );
}

function asText(key: Expected): Expected {
  if (isNumeric(key)) return textValue(key.kind === "int" ? key.text : String(Number(key.text)));
  if (key.kind === "boolean") return textValue(String(key.value));
  return isNothing(key) ? textValue("null") : key;
}

/** Equal for values that are plainly the same, whatever their types. */
function fingerprint(value: Expected | Value): string {
  if (isNothing(value)) return "";
  if (isNumeric(value)) return `#${Number(value.text)}`;
  if (value.kind === "string") return `"${value.text}`;
  if (value.kind === "date") return `@${instantOf(value.text)}`;
  if (value.kind === "boolean") return String(value.value);
  return `[${membersOf<Expected | Value>(value).map(fingerprint)}]`;
}
