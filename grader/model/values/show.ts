/** Values and steps as the student's language would write them. */

import { type Action, inLanguage, type Step } from "../course/case.js";
import { type Dialect, spell } from "../dialect.js";
import type { Language } from "../language.js";
import type { Line } from "../running/dialogue.js";
import type { Thrown } from "../running/observation.js";
import { type Expected, isMatcher } from "./expected.js";
import { matcherWords } from "./matcher-words.js";
import { mapMembers, type Value } from "./value.js";

export function showValue(value: Value | Expected, dialect: Dialect): string {
  const show = (member: Value | Expected): string => showValue(member, dialect);
  if (value.kind === "opaque") return value.shown;
  if (isMatcher(value)) return matcherWords(value, show);
  return dialect.notation(mapMembers<Value | Expected, string>(value, show));
}

/** What a step would be at the language's prompt. A whole program is nothing there. */
export function showAction(action: Action, { id, dialect }: Language): string | undefined {
  if (action.kind === "run") return inLanguage(action.source, id)?.trim();
  if (action.kind !== "call") return undefined;
  const args = action.args.map((arg) => showValue(arg, dialect));
  return `${spell(dialect, action.name)}(${args.join(", ")})`;
}

export function promptLines(action: Action, language: Language): Line[] {
  const [first, further] = language.dialect.prompts;
  const lines = showAction(action, language)?.split("\n") ?? [];
  // A statement at the margin is a new one, unless it closes the one before.
  return lines.map((text) => ({ text: (/^[\s)\]}]/.test(text) ? further : first) + text }));
}

/** The start of a step's `stdin`, on one line, as if it had been typed. */
export function pipedLines({ stdin }: Step): Line[] {
  if (!stdin) return [];
  const start = [...stdin.slice(0, 600).replace(/\n$/, "")].slice(0, 300).join("");
  return [
    {
      text: "",
      typed: start.replaceAll("\n", " ⏎ ") + (stdin.length > start.length + 1 ? "…" : ""),
    },
  ];
}

export function showError({ name, message }: Pick<Thrown, "name" | "message">): string {
  return [name, message].filter(Boolean).join(": ");
}
