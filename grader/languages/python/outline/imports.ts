/** What a file imports, and where each module is. */

import { dirname, join, parse } from "pathe";
import type { Node } from "web-tree-sitter";
import type { ImportFact } from "../../../model/source/outline.js";
import { nearest } from "../../../support/words.js";
import { field, type Import, placeOf, STAR, type Unit } from "./syntax.js";
import { nodesOfType } from "./tree-index.js";

/** All that an import can find. */
export interface Importable {
  /** Those of the work copy's files. */
  paths: Set<string>;
  libraries: Set<string>;
}

export function importsIn(unit: Pick<Unit, "path" | "root">, importable: Importable): Import[] {
  const aliased = (node: Node): [string, string | undefined] => [
    (field(node, "name") ?? node).text,
    field(node, "alias")?.text,
  ];
  return nodesOfType(unit, "import_statement", "import_from_statement").flatMap((statement) => {
    const listed = statement.childrenForFieldName("name").map(aliased);
    const describe = (module: string, names: Import["names"]): Import => {
      const path = findFile(module, unit.path, importable.paths);
      const target = path
        ? ({ kind: "file", path } as const)
        : elsewhere(module, unit.path, importable);
      return { module, at: placeOf(unit, statement), target, statement, names };
    };
    const from = field(statement, "module_name")?.text;
    if (from === undefined)
      return listed.map(([module, alias]) =>
        describe(module, [{ local: alias ?? module.split(".")[0] ?? module }]),
      );
    if (listed.length === 0) return describe(from, [{ local: STAR, member: STAR }]);
    // `from exercises import helpers` may name a module rather than a member.
    const within = from.replace(/([^.])$/, "$1.");
    if (listed.every(([name]) => findFile(within + name, unit.path, importable.paths)))
      return listed.map(([name, alias]) => describe(within + name, [{ local: alias ?? name }]));
    return describe(
      from,
      listed.map(([member, alias]) => ({ local: alias ?? member, member })),
    );
  });
}

/** Looks in the importing file's folder and those above it, as the host does. */
function findFile(module: string, from: string, paths: Set<string>): string | undefined {
  return from
    .split("/")
    .map((_, depth, all) => join(...all.slice(0, -depth - 1), ...module.split(".")))
    .flatMap((stem) => [`${stem}.py`, join(stem, "__init__.py")])
    .find((path) => paths.has(path) && path !== from);
}

function elsewhere(module: string, from: string, importable: Importable): ImportFact["target"] {
  const pieces = module.split(".");
  if (importable.libraries.has(pieces[0] ?? "")) return { kind: "library" };
  const neighbours = [...importable.paths]
    .filter((other) => other !== from && dirname(other) === dirname(from))
    .map((other) => parse(other).name);
  const meant = nearest(pieces.at(-1) ?? "", neighbours);
  return { kind: "missing", reason: "it was not handed in, and is not part of Python", meant };
}
