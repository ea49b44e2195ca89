import { availableParallelism } from "node:os";
import { createLanguages } from "../languages/index.js";
import type { Language } from "../model/language.js";

export interface LanguageFlags {
  jobs?: number;
}

let languages: Language[] | undefined;

/** The languages of this run. They are closed by the end of the process. */
export function languagesFor({ jobs }: LanguageFlags = {}): Language[] {
  languages ??= createLanguages({ readers: Math.min(jobs ?? Number.POSITIVE_INFINITY, availableParallelism()) });
  return languages;
}
