/** Matchers as a student reads them, which is never as a pattern. */

import { type Expected, type Matcher, regexOf } from "./expected.js";

type Regex = Extract<Matcher, { kind: "regex" }>;

/** A class, an escape or a character, and how often it stands. */
const ATOM = /(\[(?:\\.|[^\]\\])*\]|\\.|[^\\()|])(?:([*?])\??|\+\??|\{(\d+)(?:,\d*)?\}\??)?/gs;
const SAMPLES = [..."1aA ", "-", "\n"];

/**
 * @example
 * matcherWords({ kind: "contains", pieces: ["75%"] }) // text that shows "75%"
 */
export function matcherWords(
  expected: Expected,
  show: (value: Expected) => string = (value) => JSON.stringify("text" in value ? value.text : ""),
): string {
  const words = (each: Expected): string => matcherWords(each, show);
  switch (expected.kind) {
    case "any":
      return "anything";
    case "regex":
      return regexWords(expected, (text) => show({ kind: "string", text }));
    case "contains":
      return `text that shows ${expected.pieces.map((text) => show({ kind: "string", text })).join(", then ")}`;
    case "oneOf":
      return [...new Set(expected.items.map(words))].join(", or ");
    case "unordered":
      return `${show({ kind: "list", items: expected.items })} in any order`;
    default:
      return show(expected);
  }
}

export function regexWords({ source, describe }: Regex, quote: (text: string) => string): string {
  const example = exampleOf(source)?.trim();
  return (
    describe ??
    (example ? `text like ${quote(example)}` : "text in the form that the handout gives")
  );
}

/** A short text that the pattern accepts, where one is easily found. */
function exampleOf(source: string): string | undefined {
  let plain = source.replace(/\(\?[ims]+\)/g, "");
  // A group gives way to its first choice, innermost first. An optional one is left out.
  const group =
    /(?<!\\)\((?:\?:)?((?:\\.|[^\\()|])*)(?:\\.|[^\\()])*\)(?:([*?])|\+|\{(\d+),?\d*\})?/;
  for (let rounds = 0; rounds < 50 && group.test(plain); rounds++)
    plain = plain.replace(group, (_, first, optional, count) => repeated(first, optional, count));
  const [firstChoice = ""] = plain.split(/(?<!\\)\|/);
  const example = firstChoice.replace(ATOM, (_, atom, optional, count) =>
    repeated(sampleOf(atom), optional, count),
  );
  return regexOf(source).test(example) ? example : undefined;
}

function repeated(text: string, optional?: string, count = "1"): string {
  return optional ? "" : text.repeat(Math.min(Number(count), 20));
}

function sampleOf(atom: string): string {
  if (/^([$^]|\\b)$/.test(atom)) return "";
  if (!/^(\[.|\\|\.$)/.test(atom)) return atom;
  const own = atom.startsWith("[") ? atom.charAt(1) : /^\\\W/.test(atom) ? atom.slice(1) : "";
  try {
    return [own, ...SAMPLES].find((sample) => sample && regexOf(atom).test(sample)) ?? "";
  } catch {
    return "";
  }
}
