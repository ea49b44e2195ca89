/** What the host is told about a submission. */

import type { InspectionNeeds } from "../../model/language.js";
import { namesIn } from "../../model/source/names.js";
import { groupBy, unique } from "../../support/collections.js";
import type { Names } from "./outline/names.js";
import { type Import, STAR, type Unit } from "./outline/syntax.js";
import { nodesOfType } from "./outline/tree-index.js";

interface Code {
  modules: Record<string, Module>;
  /** What the server imports once, so that no fork has to. */
  preloaded: string[];
  /** The modules of the assignment's packages, which it imports in the same way. */
  preloadedPackages: string[];
  packageFolders: string[];
  /** Imported modules that are neither Python's, the student's nor the assignment's. */
  unavailable: string[];
  standardModules: string[];
}

interface Module {
  source: string;
  provided: boolean;
  /** The line and column of each import that is left out. */
  unusedImports: number[][];
  /** The first and last line of each loop. */
  loops: number[][];
}

/** Editors add these unasked, and many servers lack them, which must not decide a grade. */
const NEEDS_DESKTOP =
  /^(turtle|turtledemo|_?tkinter|idlelib|winsound|winreg|msvcrt|msilib|nt|asyncio\.windows_\w+)\b/;
/** A program that says one of these may be setting a package up before it imports it. */
const PREPARES_IMPORTS = /\b(environ|putenv|chdir|sys\.(path|modules))\b/;
/** Common, slow to import, and with no state that an import would share between forks. */
const WORTH_PRELOADING =
  `abc collections copy csv dataclasses datetime decimal enum fractions functools
  getpass json math operator pathlib pprint random re statistics string textwrap typing`.split(
    /\s+/,
  );

export function codeFor(
  units: Unit[],
  names: Names,
  needs: InspectionNeeds,
  standardModules: string[],
): Code {
  const { snippets = [], packages } = needs;
  const all = units.flatMap(({ imports }) => imports);
  const modulesThatAre = (kind: Import["target"]["kind"]): string[] =>
    unique(all.filter(({ target }) => target.kind === kind).map(({ module }) => module));
  const words = snippets.flatMap(namesIn);
  // Chance must be loaded to be seeded, however it comes to be imported.
  const isRandom = words.includes("random") || units.some(({ text }) => text.includes("random"));
  const isShadowed = (module: string): boolean =>
    units.some(({ path }) => `/${path}`.endsWith(`/${module}.py`));
  const unavailable = packages ? modulesThatAre("missing") : [];
  // A package may import, for its own ends, what the program must not find.
  const mayPreload =
    unavailable.length === 0 && !units.some(({ text }) => PREPARES_IMPORTS.test(text));
  const isOfPackage = (module: string): boolean => {
    const [root = ""] = module.split(".");
    return packages?.names.includes(root) === true && !isShadowed(root);
  };
  return {
    modules: Object.fromEntries(units.map((unit) => [unit.path, moduleOf(unit, names)])),
    preloaded: [...modulesThatAre("library"), ...(isRandom ? ["random"] : [])].filter(
      (module) => WORTH_PRELOADING.includes(module) && !isShadowed(module),
    ),
    preloadedPackages: mayPreload ? modulesThatAre("library").filter(isOfPackage) : [],
    packageFolders: packages?.folders ?? [],
    unavailable,
    standardModules,
  };
}

function moduleOf(unit: Unit, names: Names): Module {
  const isUsed = ({ local }: Import["names"][number]): boolean => {
    const mentions = names.mentionsIn(unit).filter(({ text }) => text === local);
    // A name that the file also defines is taken to mean the file's own.
    return local === STAR || mentions.some((node) => !names.variable(local, node)?.bindings.length);
  };
  const isIdle = (fact: Import): boolean =>
    fact.target.kind === "library" && NEEDS_DESKTOP.test(fact.module) && !fact.names.some(isUsed);
  const unused = [...groupBy(unit.imports, ({ statement }) => statement.id).values()]
    .filter((facts) => facts.every(isIdle))
    .map(([{ statement }]) => [statement.startPosition.row + 1, statement.startPosition.column]);
  const loops = nodesOfType(unit, "while_statement", "for_statement").map((loop) => [
    loop.startPosition.row + 1,
    loop.endPosition.row + 1,
  ]);
  return { source: unit.text, provided: unit.provided, unusedImports: unused, loops };
}
