import { availableParallelism } from "node:os";
import { createLanguages } from "../languages/index.js";
import type { Language } from "../model/language.js";

export interface LanguageFlags {
  jobs?: number;
}

let languages: Language[] | undefined;

/** The languages of this run. They are closed by the end of the process. */
export function languagesFor({ jobs }: LanguageFlags = {}): Language[] {
  // Reading is about a third of the work, and each reader has a compiler of its own to warm up.
  languages ??= createLanguages({
    readers: Math.ceil(Math.min(jobs ?? Number.POSITIVE_INFINITY, availableParallelism()) / 2),
  });
  return languages;
}
