import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { extname, join } from "node:path";
import { createLanguages } from "../languages/index.js";
import { UserError } from "../model/errors.js";
import type { Language } from "../model/language.js";
import { attempt } from "../support/attempt.js";
import { suggest } from "../support/words.js";

export interface LanguageFlags {
  jobs?: number;
  python?: string;
  language?: string;
}

/** How many names in each folder are enough to guess the language. */
const NAMES_TO_READ = 10;

let languages: Language[] | undefined;

/** The languages of this run. They are closed by the end of the process. */
export function languagesFor({ jobs, python }: LanguageFlags = {}): Language[] {
  // Reading is about a third of the work, and each reader has a compiler of its own to warm up.
  languages ??= createLanguages({
    python,
    readers: Math.ceil(Math.min(jobs ?? Number.POSITIVE_INFINITY, availableParallelism()) / 2),
  });
  return languages;
}

/** The language that `--language` names, else the first that `suits`, else the default one. */
export function chosenLanguage(
  flags: LanguageFlags,
  suits: (language: Language) => boolean = () => true,
): Language {
  const all = languagesFor(flags);
  const wanted = flags.language?.toLowerCase();
  const found =
    wanted === undefined ? (all.find(suits) ?? all[0]) : all.find(({ id }) => id === wanted);
  if (found) return found;
  const ids = all.map(({ id }) => id);
  throw new UserError(`There is no language "${flags.language}". ${suggest(wanted ?? "", ids)}`);
}

/** The one that `--language` names, or else all. */
export function languagesNamed(flags: LanguageFlags): Language[] {
  return flags.language === undefined ? languagesFor(flags) : [chosenLanguage(flags)];
}

/**
 * Starts the slowest thing first, for the languages that the first few files are in. A wrong
 * guess only costs time.
 */
export function warmUpFor(paths: string[], flags: LanguageFlags): void {
  const names = paths.slice(0, NAMES_TO_READ).flatMap((path) => firstPathsUnder(path, 2));
  for (const language of languagesFor(flags)) {
    if (names.some((name) => language.extensions.includes(extname(name)))) language.warmUp?.();
  }
}

function firstPathsUnder(path: string, depth: number): string[] {
  const names = depth === 0 ? [] : (attempt(() => readdirSync(path)) ?? []);
  const inside = names
    .filter((name) => !name.startsWith(".") && name !== "node_modules")
    .slice(0, NAMES_TO_READ)
    .flatMap((name) => firstPathsUnder(join(path, name), depth - 1));
  return [path, ...inside];
}
