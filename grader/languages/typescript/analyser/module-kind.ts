/** Whether a file is an ES module or a CommonJS script, as Node tells them apart. */

import { dirname, join } from "pathe";
import { ts } from "ts-morph";
import { attempt } from "../../../support/attempt.js";
import type { Source } from "../../sources.js";
import { SCRIPT_PARAMETERS } from "../wrapper.js";
import {
  awaits,
  descendants,
  hasImportOrExport,
  isImportMeta,
  isReference,
  namesDeclaredBy,
  pathOf,
} from "./nodes.js";

export function isModule(file: ts.SourceFile, isValidScript: boolean, files: Source[]): boolean {
  const path = pathOf(file);
  if (/\.m[jt]s$/.test(path) || hasImportOrExport(file)) return true;
  // `grade start` writes such a package.json, and a script that uses `require` still runs in it.
  if (path.endsWith(".js") && packageType(path, files) === "module" && !usesScriptNames(file))
    return true;
  if (isValidScript || path.endsWith(".cjs")) return false;
  return awaits(file) || descendants(file).some(isImportMeta) || redeclaresScriptName(file);
}

function packageType(path: string, files: Source[]): unknown {
  const folder = dirname(path);
  const manifest = files.find((file) => file.path === join(folder, "package.json"));
  if (manifest) return attempt(() => JSON.parse(manifest.text).type);
  return folder === "." ? undefined : packageType(folder, files);
}

function usesScriptNames(file: ts.SourceFile): boolean {
  const own = file.statements.flatMap(namesDeclaredBy);
  return descendants(file).some(
    (node) =>
      isReference(node) && SCRIPT_PARAMETERS.includes(node.text) && !own.includes(node.text),
  );
}

/** As `const exports = 5` does. A `var` or a function may share a parameter's name. */
function redeclaresScriptName(file: ts.SourceFile): boolean {
  return file.statements
    .filter((statement) =>
      ts.isVariableStatement(statement)
        ? statement.declarationList.flags & ts.NodeFlags.BlockScoped
        : ts.isClassDeclaration(statement),
    )
    .flatMap(namesDeclaredBy)
    .some((name) => SCRIPT_PARAMETERS.includes(name));
}
