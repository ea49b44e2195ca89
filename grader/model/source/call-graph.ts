import type { Dialect } from "../dialect.js";
import type { FunctionFact, PartialOutline, Use } from "./outline.js";

/** Every id that `start` leads to in one step or more. */
export function reachedFrom(uses: Use[], start: string): Set<string> {
  const targets = new Map<string, Set<string>>();
  for (const { from, to, idle } of uses)
    if (!idle) targets.set(from, (targets.get(from) ?? new Set<string>()).add(to));
  const reached = new Set(targets.get(start));
  for (const id of reached) for (const next of targets.get(id) ?? []) reached.add(next);
  return reached;
}

/** A file, then every file that it imports, directly or not. */
export function filesLoadedBy(partialOutline: PartialOutline, path: string): string[] {
  const loaded = new Set([path]);
  for (const file of loaded) {
    for (const { at, target } of partialOutline.imports) {
      if (at.file === file && target.kind === "file") loaded.add(target.path);
    }
  }
  return [...loaded];
}

/** The student's function that a call from `path` would find. `Class.method` names a method. */
export function findFunction(
  partialOutline: PartialOutline,
  path: string,
  name: string,
  dialect: Dialect,
): FunctionFact | undefined {
  const own = partialOutline.functions.filter(({ provided }) => !provided);
  for (const file of filesLoadedBy(partialOutline, path)) {
    for (const spelt of qualifiedSpellings(name, dialect)) {
      const found = own.findLast(
        (fact) =>
          (fact.topLevel || fact.owner) && fact.at.file === file && qualifiedName(fact) === spelt,
      );
      if (found) return found;
    }
  }
  return undefined;
}

export function qualifiedName({ owner, name }: FunctionFact): string {
  return owner === undefined ? name : `${owner}.${name}`;
}

/** The spellings of a function's name, or of `Class.method`. */
export function qualifiedSpellings(name: string, dialect: Dialect): string[] {
  const split = name.lastIndexOf(".") + 1;
  return dialect.spellings(name.slice(split)).map((spelt) => name.slice(0, split) + spelt);
}
