/** TypeScript's parser lets things pass that JavaScript refuses, such as a name declared twice. */

import { ts } from "ts-morph";
import type { DiagnosticFact } from "../../../model/source/outline.js";
import { descendants, placeOf } from "../analyser/nodes.js";
import type { Unit } from "../analyser/unit.js";
import type { CompiledModule } from "../code.js";
import { wrap } from "../wrapper.js";

export function earlyError(unit: Unit, module: CompiledModule): DiagnosticFact | undefined {
  const isExact = unit.isModule && unit.path.endsWith("js");
  const imported = module.links.flatMap(({ names }) => names.map(([name]) => name));
  // In a module, as in a block, a function may not share a name. Nor may an import.
  const body = isExact
    ? `{${imported.map((name) => `let ${name};`).join("")}${module.body}\n}`
    : module.body;
  const refusal = unit.machine.refusalOf(wrap({ ...module, body, names: [] }));
  if (!refusal) return isExact ? badExport(unit.file, [...module.names, ...imported]) : undefined;
  const at = { file: unit.path, line: module.lines?.[refusal.line - 1] ?? refusal.line };
  return { kind: "syntax", message: refusal.message, at };
}

/** As in `export { twise }`. */
function badExport({ statements }: ts.SourceFile, known: string[]): DiagnosticFact | undefined {
  const culprit = statements
    .flatMap((each) =>
      ts.isExportDeclaration(each) && !each.moduleSpecifier ? descendants(each) : [],
    )
    .filter(ts.isExportSpecifier)
    .map(({ propertyName, name }) => propertyName ?? name)
    .find(({ text }) => !known.includes(text));
  const message = `'${culprit?.text}' is exported, but this file does not define it.`;
  return culprit && { kind: "syntax", message, at: placeOf(culprit) };
}
