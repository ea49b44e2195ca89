import { type Assignment, requiredFunctions } from "./course/assignment.js";
import type { Thrown } from "./running/observation.js";
import { namesIn, replaceNames } from "./source/names.js";
import type { Habit } from "./source/outline.js";
import type { Shape } from "./values/value.js";

/** How reports speak the student's language. */
export interface Dialect {
  /** The names under which a handout's name is looked for, the usual one first. */
  spellings(name: string): string[];
  /** One value, whose members are already written out. */
  notation(value: Shape<string>): string;
  /** What the language calls a kind of value, with its article. */
  kindName(kind: Shape<unknown>["kind"]): string;
  showSignature(
    name: string,
    params: { name: string; type: string }[],
    returns: string,
    path: string,
  ): string;
  /** A type from `assignment.yaml`, as the language writes it. */
  showType(type: string): string;
  /** Whether a type that the source states is the one that `assignment.yaml` asks for. */
  isType(stated: string, wanted: string): boolean;
  /** A module's name with `/` between its parts, however an import spells it. */
  modulePath(module: string): string;
  /** The function that starts a program, by custom. */
  main: string;
  /** What a class calls the method that makes its objects. */
  initialiser: string;
  /** The variables that the `author` rule reads. */
  authorVariables: string[];
  /** Of the interactive shell: before a statement, and before each further line of it. */
  prompts: [first: string, further: string];
  /** The programs that start a file of this language from a shell. */
  commands: string[];
  /** Source text that advice quotes. */
  idioms: Record<Idiom, string>;
  /** Whole sentences, for mistakes that only some languages allow. */
  advice: Partial<Record<Advice, string>>;
  /** What the style rules say against a construct. */
  habits: Partial<Record<Habit, { problem: string; advice: string }>>;
  mistakes: RuntimeMistake[];
}

/** An error by which the runtime reports a flaw in a program's text, whatever its input. */
export interface RuntimeMistake {
  /** Its class. */
  error: string;
  message: RegExp;
  advice: string;
  /** The class stands for this alone, so a case that names it expects it. */
  mayBeMeant?: boolean;
}

export function mistakeIn(
  { nature, name, message }: Thrown,
  mistakes: RuntimeMistake[],
): RuntimeMistake | undefined {
  if (nature !== "stray") return undefined;
  return mistakes.find((mistake) => mistake.error === name && mistake.message.test(message));
}

type Idiom = "assertion" | "guard" | "author" | "comment" | "print" | "input" | "raise" | "exit";

type Advice =
  "commentPlace" | "stillListening" | "neverSettles" | "throwErrors" | "noDefaultExport";

/** How an import that asks for a module's one main export is recorded. */
export const DEFAULT_EXPORT = "default";

export function spell(dialect: Dialect, name: string): string {
  return dialect.spellings(name)[0] ?? name;
}

interface Spelling {
  assignment: Assignment;
  language: { dialect: Dialect };
}

const requiredNames = new WeakMap<Assignment, string[]>();

/** Writes the functions that a text names as the student's language spells them. */
export function respell(text: string, { assignment, language }: Spelling): string {
  const required = requiredNames.get(assignment) ?? requiredFunctions(assignment).flatMap(namesIn);
  requiredNames.set(assignment, required);
  return replaceNames(text, (word) =>
    required.includes(word) ? spell(language.dialect, word) : word,
  );
}

/** The same, between backticks alone, as in a title or a hint. */
export function respellQuoted(text: string, work: Spelling): string {
  return text.replace(/`[^`]*`/g, (quoted) => respell(quoted, work));
}
