/** Writes data in the style of a fixture written by hand, in a form that reads back exactly. */

/** A value that is already YAML, as a typed one has to be. */
export class Verbatim {
  constructor(readonly text: string) {}
}

export type Field = string | number | boolean | Verbatim | Field[] | Fields;

export interface Fields {
  [key: string]: Field | undefined;
}

/** One `key: value` to a line, and a transcript as a block. */
export function yamlText(fields: Fields): string {
  return definedIn(fields)
    .map(([key, value]) => `${key}:${blockValue(key, value)}\n`)
    .join("");
}

/** What follows a key's colon, with any further lines indented by two. */
export function blockValue(key: string, value: Field): string {
  if (key === "name" && typeof value === "string" && isPlain(value)) return ` ${value}`;
  const isBlock = ["transcript", "steps", "except", "listed"].includes(key);
  if (isBlock && Array.isArray(value) && value.length > 0)
    return value.map((item) => `\n  - ${flowValue(item)}`).join("");
  if (!isBlock || typeof value !== "string" || value.trim() === "") return ` ${flowValue(value)}`;
  // YAML would take leading spaces for indentation, and drop blank lines at the end.
  const header = `|${/^\n*[ \t]/.test(value) ? "2" : ""}${value.endsWith("\n\n") ? "+" : ""}`;
  const lines = value.slice(0, -1).split("\n");
  return ` ${header}${lines.map((line) => (line === "" ? "\n" : `\n  ${line}`)).join("")}`;
}

export function flowValue(value: Field): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value !== "object") return String(value);
  if (value instanceof Verbatim) return value.text;
  if (Array.isArray(value)) return `[${value.map(flowValue).join(", ")}]`;
  return flowMap(definedIn(value).map(([key, member]) => [keyText(key), flowValue(member)]));
}

export function flowMap(entries: [string, string][]): string {
  const members = entries.map(([key, value]) => `${key}: ${value}`);
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}

export function keyText(key: string): string {
  return /^[\w.]+$/.test(key) && isPlain(key) ? key : quoted(key);
}

function definedIn(fields: Fields): [string, Field][] {
  return Object.entries(fields).filter((entry): entry is [string, Field] => entry[1] !== undefined);
}

function isPlain(text: string): boolean {
  return (
    /^[A-Za-z][\w ,.'-]*$/.test(text) && !text.endsWith(" ") && !/^(true|false|null)$/i.test(text)
  );
}

export function quoted(text: string): string {
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[\p{Cc}\p{Zl}\p{Zp}\uFEFF]/gu, escaped);
}

/** One item of a list in block style, with its dash at the left edge. */
export function listItem(fields: Fields): string {
  return `- ${indentRest(yamlText(fields), 2)}`;
}

/** Indents every line but the first, and leaves blank ones blank. */
export function indentRest(text: string, spaces: number): string {
  return text.replace(/\n(?=[^\n])/g, `\n${" ".repeat(spaces)}`);
}
