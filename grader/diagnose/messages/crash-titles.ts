/** What a crash is called for the staff: the error, without the student's names and values. */

import type { Thrown } from "../../model/running/observation.js";
import { shorten } from "../../support/words.js";

/** Each stands for many unlike mistakes, which only its text tells apart. */
const BROAD_ERRORS = ["TypeError", "ValueError", "AttributeError"];
const TYPE_NAME =
  /^['"](string|number|boolean|int|float|str|bool|list|tuple|dict|set|range|type|function|NoneType|builtin_function_or_method)['"]$/;
/** A quotation, a call, a number, or what JavaScript names as the subject. */
const OWN_WORDS =
  /'[^']*'|"[^"]*"|[\w.<>]+\(\)|-?\b\d[\d.]*|(?<=^Class constructor )\S+|^.*(?= is not (?:a function|a constructor|iterable))/g;

/** `source` is the line that it is on. */
export function kindOfCrash({ name, message, nature }: Thrown, source: string): string {
  if (nature === "overflow") return "it calls itself without end";
  if (nature === "assertion") return "an assertion fails";
  if (/\b(throw|raise)\b/.test(source) || !name) return "it throws an error of its own";
  if (!BROAD_ERRORS.includes(name)) return `it crashes with ${name}`;
  return `it crashes with ${name}: ${withoutOwnWords(message)}`;
}

/** An error's first line. What it quotes stays if that is a type or a mark, which nobody chose. */
export function withoutOwnWords(message: string): string {
  const [said = ""] = shorten(message, 300).split(/\n|\. Did you mean/);
  const general = said.replace(OWN_WORDS, (words) =>
    TYPE_NAME.test(words) || /^'[^\w\s]{1,2}'$/.test(words) ? words : "…",
  );
  return shorten(general.replaceAll("`", "").replace(/\.$/, ""), 80);
}
