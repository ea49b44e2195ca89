import type { Language } from "../model/language.js";
import { typescript } from "./typescript/index.js";

export interface LanguageOptions {
  /** How many submissions may be read at once. */
  readers?: number;
}

/** Every language, the default one first. Nothing is started until it is needed; close each when done. */
export function createLanguages({ readers = 1 }: LanguageOptions = {}): Language[] {
  return [typescript(readers)];
}
