/** From sources to an `Inspection`. Nothing here, or that it imports, needs Node. */

import { type Inspection, type InspectionNeeds, TooDeep } from "../../../model/language.js";
import type { Source } from "../../sources.js";
import { codeFor } from "../code.js";
import { syntaxTreeOf } from "../edits/syntax.js";
import { isolationOf, trialIsolationOf } from "../isolation.js";
import { importsIn } from "./imports.js";
import { Names } from "./names.js";
import { outlineOf } from "./outline.js";
import { type LocateWasm, withParser } from "./parser.js";
import { placeOf, type Unit } from "./syntax.js";
import { nodeDeeperThan } from "./tree-index.js";

interface Environment {
  standardModules: string[];
  locateWasm: LocateWasm;
}

/** Reads the entry files and all that they import. Syntax errors are left to Python itself. */
export function readSources(
  sources: Source[],
  entries: string[],
  needs: InspectionNeeds,
  { standardModules, locateWasm }: Environment,
): Promise<Inspection> {
  const byPath = new Map(sources.map((source) => [source.path, source]));
  const libraries = new Set([...standardModules, ...(needs.packages?.names ?? [])]);
  const importable = { paths: new Set(byPath.keys()), libraries };
  return withParser(locateWasm, (parse) => {
    const units: Unit[] = [];
    const paths = new Set(entries);
    for (const path of paths) {
      const source = byPath.get(path);
      if (!source) continue;
      const root = parse(source.text);
      const tooDeep = nodeDeeperThan(TooDeep.LIMIT, root);
      if (tooDeep) throw new TooDeep(placeOf(source, tooDeep));
      const imports = importsIn({ path, root }, importable);
      units.push({ ...source, root, imports });
      for (const { target } of imports) if (target.kind === "file") paths.add(target.path);
    }
    const text = needs.snippets?.join("\n") ?? "";
    const steps = { path: "<steps>", text, provided: true, root: parse(text), imports: [] };
    const names = new Names([...units, steps]);
    const outline = outlineOf(units, names, needs.tested ?? [], steps);
    const editable = units.filter(({ provided, root }) => !provided && !root.hasError);
    return {
      partialOutline: outline,
      outline: async () => outline,
      code: codeFor(units, names, needs, standardModules),
      isolation: isolationOf(units, text),
      trialIsolation: needs.trials ? trialIsolationOf(units, text) : undefined,
      syntax: needs.trials
        ? Object.fromEntries(editable.map((unit) => [unit.path, syntaxTreeOf(unit, names)]))
        : undefined,
    };
  });
}
