/** A submission as one list of tokens, in an order that moving its functions or files leaves alone. */

import { type Language, type Token, TooDeep } from "../../model/language.js";
import type { SourceText } from "../../model/results/grade.js";

export interface DocumentToken extends Token {
  file: string;
  /** Tokens of one unit are neighbours in the source too. */
  unit: number;
}

export type Document = DocumentToken[];

/** A function, a method, or a statement at the top of a file. */
interface CodeUnit {
  file: string;
  tokens: Token[];
  key: string;
}

export async function unitsIn(sources: SourceText[], language: Language): Promise<CodeUnit[]> {
  const units: CodeUnit[] = [];
  for (const source of sources) {
    for (const tokens of (await language.tokens?.(source).catch(noneIfTooDeep)) ?? [])
      units.push({ file: source.path, tokens, key: tokens.map(({ text }) => text).join(" ") });
  }
  return units;
}

/** Untouched units of the starter are left out, since side by side they would make new runs. */
export function documentOf(units: CodeUnit[], starter: CodeUnit[] = []): Document {
  return units
    .filter(({ key }) => !starter.some((given) => given.key === key))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .flatMap(({ file, tokens }, unit) => tokens.map((token) => ({ ...token, file, unit })));
}

function noneIfTooDeep(error: unknown): [] {
  if (error instanceof TooDeep) return [];
  throw error;
}
