/**
 * Takes `import` and `export` out of a module, as data for the host to link. What is left uses no
 * name that a student could have taken, as a compiler's own CommonJS would.
 */

import { ts } from "ts-morph";
import { applyEdits } from "../../../model/source/edit.js";
import { isExported, isReference, namesDeclaredBy, symbolOf } from "../analyser/nodes.js";
import type { Unit } from "../analyser/unit.js";
import type { CompiledModule, Link } from "../code.js";
import { hasModifier, isErased } from "./remove-types.js";
import { valuesDeclaredBy } from "./top-level.js";

export interface Links extends Pick<CompiledModule, "links" | "exports"> {
  /** The file's text, with spaces in place of the words that link it. */
  source: string;
  importUses: Set<ts.Node>;
  /** What stands after `export default`, unless that declares a name. */
  defaultValue?: ts.Node;
}

/** `nodes` are those that are left at run time. */
export function findLinks({ file, path, checker }: Unit, nodes: ts.Node[]): Links {
  const { statements } = file;
  const declared = statements.flatMap(valuesDeclaredBy);
  const imported = statements
    .filter(ts.isImportDeclaration)
    .flatMap((statement) => importedBy(statement).map(([name]) => name))
    .filter((name) => !declared.includes(name));
  const references = nodes.filter(isReference);
  const importUses = references.filter(
    (node) =>
      imported.includes(node.text) &&
      symbolOf(node, checker)?.declarations?.some((declaration) =>
        ts.findAncestor(declaration, ts.isImportDeclaration),
      ),
  );

  // TypeScript drops what is imported or exported only as a type.
  const isJavaScript = path.endsWith("js");
  const isValue = (name: string): boolean =>
    isJavaScript || declared.includes(name) || imported.includes(name);
  const exports = statements.flatMap(exportedBy).filter(([, own]) => isValue(own));
  const used = [...importUses.map(({ text }) => text), ...exports.map(([, own]) => own)];
  const links = statements.flatMap((statement) =>
    linkOf(statement, isJavaScript ? undefined : used),
  );
  const types = statements
    .filter(isErased)
    .map((statement) => (statement as ts.DeclarationStatement).name?.text);
  const isDropped = (statement: ts.Statement): boolean => {
    if (ts.isImportEqualsDeclaration(statement))
      return ![...used, ...references.map(({ text }) => text)].includes(statement.name.text);
    const name = ts.isExportAssignment(statement) ? statement.expression.getText() : undefined;
    if (name !== undefined) return types.includes(name) && !isValue(name);
    return isLink(statement) || isErased(statement);
  };

  const blanks = statements
    .flatMap((statement) => (isDropped(statement) ? rangeOf(statement) : exportWordsOf(statement)))
    .map(({ start, end }) => ({
      start,
      end,
      replacement: file.text.slice(start, end).replace(/./g, " "),
    }));
  return {
    links,
    exports,
    source: applyEdits(file.text.replace(/^#!/, "//"), blanks),
    importUses: new Set(importUses),
    defaultValue: statements
      .map((each) => !isDropped(each) && defaultIn(each))
      .find((each) => !!each),
  };
}

export function isLink(node: ts.Node): node is ts.ImportDeclaration | ts.ExportDeclaration {
  return ts.isImportDeclaration(node) || ts.isExportDeclaration(node);
}

/** With `used`, only those names are imported, and a statement that is left with none goes. */
function linkOf(statement: ts.Statement, used?: string[]): Link[] {
  if (!isLink(statement) || !statement.moduleSpecifier) return [];
  const specifier = (statement.moduleSpecifier as ts.StringLiteral).text;
  if (ts.isImportDeclaration(statement)) {
    const names = importedBy(statement).filter(([name]) => !used || used.includes(name));
    return used && statement.importClause && names.length === 0 ? [] : [{ specifier, names }];
  }
  const reexports = statement.exportClause ? namesIn(statement.exportClause) : "all";
  const isOnlyTypes = statement.isTypeOnly || (used && reexports.length === 0);
  return isOnlyTypes ? [] : [{ specifier, names: [], reexports }];
}

function importedBy({ importClause }: ts.ImportDeclaration): Link["names"] {
  if (!importClause || importClause.isTypeOnly) return [];
  const { name, namedBindings } = importClause;
  const named = namedBindings ? namesIn(namedBindings) : [];
  return name ? [[name.text, "default"], ...named] : named;
}

function exportedBy(statement: ts.Statement): CompiledModule["exports"] {
  if (ts.isExportDeclaration(statement)) {
    const { exportClause, moduleSpecifier, isTypeOnly } = statement;
    return exportClause && !moduleSpecifier && !isTypeOnly ? namesIn(exportClause) : [];
  }
  const isDefault = hasModifier(statement, ts.SyntaxKind.DefaultKeyword);
  const names = isExported(statement) ? valuesDeclaredBy(statement) : [];
  return names.map((name) => [isDefault ? "default" : name, name]);
}

/** `["b", "a"]` for `a as b`, and `["b", "*"]` for `* as b`. */
function namesIn(bindings: ts.NamedImportBindings | ts.NamedExportBindings): Link["names"] {
  if ("name" in bindings) return [[bindings.name.text, "*"]];
  return [...bindings.elements]
    .filter(({ isTypeOnly }) => !isTypeOnly)
    .map(({ name, propertyName }) => [name.text, (propertyName ?? name).text]);
}

function defaultIn(statement: ts.Statement): ts.Node | undefined {
  if (ts.isExportAssignment(statement))
    return statement.isExportEquals ? undefined : statement.expression;
  const isDefault = hasModifier(statement, ts.SyntaxKind.DefaultKeyword);
  return isDefault && namesDeclaredBy(statement).length === 0 ? statement : undefined;
}

function exportWordsOf(statement: ts.Statement): { start: number; end: number }[] {
  if (ts.isExportAssignment(statement) && !statement.isExportEquals)
    return [{ start: statement.getStart(), end: statement.expression.pos }];
  return ((statement as ts.HasModifiers).modifiers ?? [])
    .filter((modifier) => /^(export|default|abstract)$/.test(modifier.getText()))
    .map(rangeOf);
}

function rangeOf(node: ts.Node): { start: number; end: number } {
  return { start: node.getStart(), end: node.end };
}
