/**
 * What a program holds. Where a language has one type for several of these, it has a kind of its
 * own: `none` is both `null` and `undefined`, `number` both `int` and `float`, and so on.
 */
export type Value = Single | Sequence<Value> | Mapping<Value> | Opaque;

export type Shape<Member> = Single | Sequence<Member> | Mapping<Member>;

export type Single =
  | { kind: "none" | "null" | "undefined" }
  | { kind: "boolean"; value: boolean }
  /** As text, since JSON has no large integers, no NaN and no `2.0`. */
  | { kind: "int" | "float" | "number"; text: string }
  | { kind: "string"; text: string }
  /** ISO 8601: a day, or a time. With no offset it is in UTC, as every program's clock is. */
  | { kind: "date"; text: string };

export interface Sequence<Member> {
  kind: "list" | "tuple" | "array" | "set";
  items: readonly Member[];
}

export interface Mapping<Member> {
  kind: "dict" | "map" | "object";
  entries: readonly { key: Member; value: Member }[];
}

/** Anything that a fixture cannot state: a function, a cycle, or a result past the size limit. */
export interface Opaque {
  kind: "opaque";
  shown: string;
}

export const NONE: { kind: "none" } = { kind: "none" };

export function textValue(text: string): { kind: "string"; text: string } {
  return { kind: "string", text };
}

export function isNothing({ kind }: { kind: string }): boolean {
  return kind === "none" || kind === "null" || kind === "undefined";
}

export type Numeric = { kind: "int" | "float" | "number"; text: string };

export function isNumeric(value: { kind: string }): value is Numeric {
  return value.kind === "int" || value.kind === "float" || value.kind === "number";
}

/** The same collection with each member changed. Anything else stays as it is. */
export function mapMembers<From, To>(shape: Shape<From>, change: (member: From) => To): Shape<To> {
  if ("items" in shape) return { ...shape, items: shape.items.map(change) };
  if (!("entries" in shape)) return shape;
  const entries = shape.entries.map(({ key, value }) => ({
    key: change(key),
    value: change(value),
  }));
  return { ...shape, entries };
}

export function membersOf<Member>(shape: Shape<Member> | { kind: string }): readonly Member[] {
  if ("items" in shape) return shape.items;
  return "entries" in shape ? shape.entries.flatMap(({ key, value }) => [key, value]) : [];
}

/** In milliseconds, or NaN for what is no date. */
export function instantOf(date: string): number {
  return Date.parse(/T[\d:.]+$/.test(date) ? `${date}Z` : date);
}
