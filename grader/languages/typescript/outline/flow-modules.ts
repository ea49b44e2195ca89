/** The flow of imports and exports. */

import { ts } from "ts-morph";
import { type Slot, UNTRACKED } from "../../../model/source/flow.js";
import { loadedBy } from "../analyser/nodes.js";
import type { ProgramFlow } from "./program-flow.js";

export function writeImportOrExport(node: ts.Node, program: ProgramFlow): void {
  const { flow, variables } = program;
  const give = (name: ts.Identifier | undefined, value: Slot): void => {
    const variable = name && program.variableOf(name);
    if (variable !== undefined) flow.copy(value, variables.everything(variable));
  };
  if (ts.isImportDeclaration(node) && node.importClause) {
    const { name, namedBindings: bindings } = node.importClause;
    const whole = bindings && ts.isNamespaceImport(bindings) ? bindings.name : undefined;
    const owner = moduleNamed(node.moduleSpecifier, program, (name ?? whole)?.text);
    give(name, flow.merge([owner, flow.read(owner, "member", "default")]));
    give(whole, owner);
    for (const each of bindings && ts.isNamedImports(bindings) ? bindings.elements : [])
      give(each.name, importedMember(owner, each, program));
  } else if (
    ts.isImportEqualsDeclaration(node) &&
    ts.isExternalModuleReference(node.moduleReference)
  ) {
    give(node.name, moduleNamed(node.moduleReference.expression, program, node.name.text));
  } else if (ts.isExportAssignment(node)) {
    flow.write(program.moduleOf(node), "member", "default", program.valueOf(node.expression));
  } else if (ts.isExportDeclaration(node)) {
    const { exportClause, moduleSpecifier } = node;
    const own = program.moduleOf(node);
    const owner = moduleSpecifier ? moduleNamed(moduleSpecifier, program) : own;
    if (!exportClause) flow.copy(owner, own);
    for (const each of exportClause && ts.isNamedExports(exportClause) ? exportClause.elements : [])
      flow.write(own, "member", each.name.text, importedMember(owner, each, program));
  }
}

/** What `require("a")` or `import("a")` gives, or the function that such a module makes. */
export function importedBy(call: ts.CallExpression | ts.NewExpression, program: ProgramFlow): Slot {
  const { expression, parent } = call;
  const local = ts.isVariableDeclaration(parent) ? parent.name : undefined;
  const name = local && ts.isIdentifier(local) ? local.text : undefined;
  const specifier = loadedBy(call);
  if (specifier) return moduleNamed(specifier, program, name);
  // `const prompt = require("prompt-sync")()` has no name but the one that it is given.
  return local && name && isWholeLibrary(expression, program)
    ? program.mention(name, local, { imported: true })
    : UNTRACKED;
}

function isWholeLibrary(expression: ts.Expression, program: ProgramFlow): boolean {
  const declaration = ts.isIdentifier(expression) ? program.variableOf(expression) : undefined;
  if (typeof declaration === "object" && ts.isImportClause(declaration))
    return !fileNamed(declaration.parent.moduleSpecifier, program);
  const isVariable = typeof declaration === "object" && ts.isVariableDeclaration(declaration);
  const source = isVariable ? declaration.initializer : expression;
  const specifier = source && loadedBy(source);
  return specifier !== undefined && !fileNamed(specifier, program);
}

function moduleNamed(specifier: ts.Expression, program: ProgramFlow, written?: string): Slot {
  if (!ts.isStringLiteralLike(specifier)) return UNTRACKED;
  const path = fileNamed(specifier, program);
  if (path !== undefined) return program.modules[path] ?? UNTRACKED;
  const name = specifier.text.replace(/^node:/, "");
  const library = program.mention(name, specifier, { written, imported: true });
  return program.flow.hold({ kind: "other" }, library);
}

/** The path of the work's file that a specifier names. */
function fileNamed(specifier: ts.Expression, program: ProgramFlow): string | undefined {
  const text = ts.isStringLiteralLike(specifier) ? specifier.text : "";
  const target = program.unitOf(specifier)?.imports.find(({ module }) => module === text)?.target;
  return target?.kind === "file" ? target.path : undefined;
}

function importedMember(
  owner: Slot,
  { name, propertyName = name }: ts.ImportSpecifier | ts.ExportSpecifier,
  program: ProgramFlow,
): Slot {
  return program.mention(propertyName.text, propertyName, { owner, imported: true });
}
