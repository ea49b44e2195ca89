/** The one place where values cross between the protocol and the program. */

import { instantOf, type Opaque, textValue, type Value } from "../../../model/values/value.js";
import { attempt } from "../../../support/attempt.js";
import { platform } from "./platform.js";

const MOST_NODES = 200_000;
const MOST_CHARACTERS = 1_000_000;
const DEEPEST = 200;

/**
 * Whatever a fixture could not state becomes opaque, and so does all of a cyclic or huge result.
 */
export function toValue(result: unknown): Value {
  let [nodes, characters] = [0, 0];
  const convert = (value: unknown, depth: number): Value => {
    const size = Array.isArray(value) ? value.length : 0;
    characters += typeof value === "string" ? value.length : 0;
    if (++nodes + size > MOST_NODES || characters > MOST_CHARACTERS || depth > DEEPEST)
      throw new RangeError("too large");
    const inner = (member: unknown): Value => convert(member, depth + 1);
    const entries = (pairs: Iterable<[unknown, unknown]>): { key: Value; value: Value }[] =>
      Array.from(pairs, ([key, member]) => ({ key: inner(key), value: inner(member) }));

    if (value === undefined || value === null)
      return { kind: value === null ? "null" : "undefined" };
    if (typeof value === "boolean") return { kind: "boolean", value };
    if (typeof value === "number") return { kind: "number", text: String(value) };
    if (typeof value === "bigint") return { kind: "int", text: String(value) };
    if (typeof value === "string") return textValue(value);
    if (Array.isArray(value)) return { kind: "array", items: Array.from(value, inner) };
    if (Object.prototype.toString.call(value) === "[object Date]" && Number.isFinite(Number(value)))
      return { kind: "date", text: (value as Date).toISOString() };
    if (value instanceof Set) return { kind: "set", items: Array.from(value, inner) };
    if (value instanceof Map) return { kind: "map", entries: entries(value) };
    if (Object.prototype.toString.call(value) !== "[object Object]") return opaque(value);
    return { kind: "object", entries: entries(Object.entries(value as object)) };
  };
  return attempt(() => convert(result, 0)) ?? opaque(result);
}

/** A plain `null` is `undefined` by itself, and `null` within something else. */
export function argumentFor(value: Value): unknown {
  return value.kind === "none" ? undefined : fromValue(value);
}

function fromValue(value: Value): unknown {
  if (value.kind === "boolean") return value.value;
  if (value.kind === "string") return value.text;
  if (value.kind === "date") return new globalThis.Date(instantOf(value.text));
  if ("text" in value) return value.kind === "int" ? integerFor(value.text) : Number(value.text);
  if ("items" in value) {
    const items = value.items.map(fromValue);
    return value.kind === "set" ? new Set(items) : items;
  }
  if (!("entries" in value)) return value.kind === "undefined" ? undefined : null;
  const pairs = value.entries.map(
    (entry) => [fromValue(entry.key), fromValue(entry.value)] as const,
  );
  return value.kind === "map" ? new Map(pairs) : Object.fromEntries(pairs);
}

/** A `bigint` only where a `number` would lose digits. */
function integerFor(digits: string): number | bigint {
  const near = Number(digits);
  return Number.isFinite(near) && BigInt(near) === BigInt(digits) ? near : BigInt(digits);
}

export function opaque(value: unknown): Opaque {
  const options = {
    depth: 2,
    breakLength: Number.POSITIVE_INFINITY,
    maxStringLength: 200,
    maxArrayLength: 20,
  };
  return {
    kind: "opaque",
    shown: attempt(() => platform.inspect(value, options).slice(0, 1000)) ?? "an object",
  };
}
