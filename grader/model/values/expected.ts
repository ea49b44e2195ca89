import {
  isNothing,
  type Mapping,
  mapMembers,
  membersOf,
  NONE,
  type Sequence,
  type Single,
  type Value,
} from "./value.js";

/** A value as a fixture states it. Plain YAML is lenient about its type, and a tag is `exact`. */
export type Literal = (Single | Sequence<Literal> | Mapping<Literal>) & { exact?: true };

/** What a fixture accepts. */
export type Expected =
  ((Single | Sequence<Expected> | Mapping<Expected>) & { exact?: true }) | Matcher;

export type Matcher =
  | { kind: "any" }
  /** `describe` is what a student reads in its place. */
  | { kind: "regex"; source: string; describe?: string }
  /** Each piece stands after the one before, and not within a longer word or number. */
  | { kind: "contains"; pieces: readonly string[] }
  | { kind: "oneOf"; items: readonly Expected[] }
  | { kind: "unordered"; items: readonly Expected[] };

export const ANYTHING: Matcher = { kind: "any" };

/** A file's text, or its bytes where they are not text. */
export type Content = string | { base64: string };

export function isMatcher(value: Expected | Value): value is Matcher {
  return ["any", "regex", "contains", "oneOf", "unordered"].includes(value.kind);
}

export function isLiteral(expected: Expected): expected is Literal {
  return !isMatcher(expected) && membersOf<Expected>(expected).every(isLiteral);
}

/** Itself, and all that it holds at any depth. */
export function partsOf(expected: Expected): Expected[] {
  return [expected, ...membersOf<Expected>(expected).flatMap(partsOf)];
}

/** It matches a whole text. Flags may stand at the start, as in Python: `(?i)yes`. */
export function regexOf(source: string): RegExp {
  const [opening = ""] = /^(?:\(\?[ims]+\))*/.exec(source) ?? [];
  const flags = [...new Set(opening.match(/\w/g))].join("");
  // Not ^ and $, which the flag `m` would let match at any line.
  return new RegExp(`(?:${source.slice(opening.length)})(?![^])`, `y${flags}`);
}

export function isSameLiteral(a: Expected | undefined, b: Expected | undefined): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The most lenient way to state a value, if a fixture can. */
export function literalOf(value: Value): Literal | undefined {
  return isStatable(value) ? plainest(value) : undefined;
}

function isStatable(value: Value): boolean {
  return value.kind !== "opaque" && membersOf<Value>(value).every(isStatable);
}

function plainest(value: Value): Literal {
  if (value.kind === "opaque" || isNothing(value)) return NONE;
  if (value.kind === "number")
    return { kind: Number.isSafeInteger(Number(value.text)) ? "int" : "float", text: value.text };
  const shape = mapMembers(value, plainest);
  if (shape.kind === "array" || shape.kind === "tuple") return { ...shape, kind: "list" };
  if (shape.kind === "object") return { ...shape, kind: "dict" };
  return shape.kind === "set" || shape.kind === "map" ? { ...shape, exact: true } : shape;
}
