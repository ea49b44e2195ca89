/**
 * Takes `import` and `export` out of a module, as data for the host to link. What is left uses no
 * name that a student could have taken, as the compiler's own CommonJS would.
 */

import { ts } from "ts-morph";
import {
  descendants,
  isExported,
  isReference,
  namesDeclaredBy,
  symbolOf,
} from "../analyser/nodes.js";
import type { CompiledModule, Link } from "../code.js";
import { callHook, hook, withoutThis } from "./hook-calls.js";
import { guarded } from "./top-level.js";

const { factory } = ts;

export type Links = Pick<CompiledModule, "links" | "exports">;

/** Runs once the types are gone, and with them the imports of types. It fills `found`. */
export function unlink(
  original: ts.SourceFile,
  checker: ts.TypeChecker,
  found: Links,
): ts.TransformerFactory<ts.SourceFile> {
  const uses = usesOfImports(original, checker);
  const isUse = (node: ts.Node): node is ts.Identifier =>
    ts.isIdentifier(node) && uses.get(node.pos) === node.text;

  return (context) => (file) => {
    const visit = (node: ts.Node): ts.Node => {
      if (isUse(node)) return imported(node);
      if (ts.isShorthandPropertyAssignment(node) && isUse(node.name))
        return factory.createPropertyAssignment(node.name, imported(node.name));
      return ts.visitEachChild(node, visit, context);
    };
    const statements = file.statements
      .flatMap((statement) => withoutLinks(statement, found, file))
      .map((statement) => (uses.size > 0 ? (visit(statement) as ts.Statement) : statement));
    return factory.updateSourceFile(file, statements);
  };
}

/** The names that stand for an import, by their positions. */
function usesOfImports(file: ts.SourceFile, checker: ts.TypeChecker): Map<number, string> {
  const own = file.statements
    .filter((each) => !ts.isImportDeclaration(each))
    .flatMap(namesDeclaredBy);
  const names = file.statements
    .filter(ts.isImportDeclaration)
    .flatMap(namesDeclaredBy)
    .filter((name) => !own.includes(name));
  const uses = (names.length > 0 ? descendants(file) : [])
    .filter(isReference)
    .filter(
      (node) =>
        names.includes(node.text) &&
        symbolOf(node, checker)?.declarations?.some((declaration) =>
          ts.findAncestor(declaration, ts.isImportDeclaration),
        ),
    );
  return new Map(uses.map(({ pos, text }) => [pos, text]));
}

/** An import is read at each use, since its module may change it. */
function imported(name: ts.Identifier): ts.Expression {
  const member = factory.createPropertyAccessExpression(hook("imported"), name.text);
  const { parent } = ts.getOriginalNode(name);
  const isCalled = parent && (ts.isCallExpression(parent) || ts.isTaggedTemplateExpression(parent));
  return ts.setSourceMapRange(isCalled ? withoutThis(member) : member, name);
}

function withoutLinks(statement: ts.Statement, found: Links, file: ts.SourceFile): ts.Statement[] {
  if (ts.isImportDeclaration(statement)) found.links.push(importLink(statement));
  else if (ts.isExportDeclaration(statement)) noteExports(statement, found);
  else if (!isExported(statement)) return [statement];
  else {
    const names = namesDeclaredBy(statement);
    const isDefault = ts.getCombinedModifierFlags(statement as never) & ts.ModifierFlags.Default;
    if (ts.isExportAssignment(statement) || (isDefault && names.length === 0))
      return [exportDefault(statement, file)];
    for (const name of names) found.exports.push([isDefault ? "default" : name, name]);
    return [withoutExport(statement as ts.HasModifiers & ts.Statement)];
  }
  return [];
}

function importLink({ moduleSpecifier, importClause }: ts.ImportDeclaration): Link {
  const { name, namedBindings: bindings } = importClause ?? {};
  const names: Link["names"] = name ? [[name.text, "default"]] : [];
  if (bindings && ts.isNamespaceImport(bindings)) names.push([bindings.name.text, "*"]);
  else for (const each of bindings?.elements ?? []) names.push(namesOf(each));
  return { specifier: (moduleSpecifier as ts.StringLiteral).text, names };
}

function noteExports({ moduleSpecifier, exportClause }: ts.ExportDeclaration, found: Links): void {
  const pairs: Link["names"] =
    exportClause && ts.isNamespaceExport(exportClause)
      ? [[exportClause.name.text, "*"]]
      : (exportClause?.elements.map(namesOf) ?? []);
  if (!moduleSpecifier) found.exports.push(...pairs);
  else {
    const specifier = (moduleSpecifier as ts.StringLiteral).text;
    found.links.push({ specifier, names: [], reexports: exportClause ? pairs : "all" });
  }
}

/** `["b", "a"]` for `a as b`. */
function namesOf({ name, propertyName }: ts.ImportOrExportSpecifier): [string, string] {
  return [name.text, (propertyName ?? name).text];
}

function withoutExport<Node extends ts.HasModifiers>(node: Node): Node {
  const kept = ts
    .getModifiers(node)
    ?.filter(
      ({ kind }) => kind !== ts.SyntaxKind.ExportKeyword && kind !== ts.SyntaxKind.DefaultKeyword,
    );
  return factory.replaceModifiers(node, kept);
}

/** Gives `export({ default: … })`, in which a nameless function takes the name that it should. */
function exportDefault(statement: ts.Statement, file: ts.SourceFile): ts.Statement {
  const members = [factory.createPropertyAssignment("default", valueOfDefault(statement))];
  const call = callHook("export", factory.createObjectLiteralExpression(members));
  const { line } = file.getLineAndCharacterOfPosition(ts.getOriginalNode(statement).getStart());
  return guarded(
    ts.setSourceMapRange(factory.createExpressionStatement(call), statement),
    line + 1,
  );
}

function valueOfDefault(statement: ts.Statement): ts.Expression {
  if (ts.isExportAssignment(statement)) return statement.expression;
  const node = withoutExport(statement as ts.FunctionDeclaration | ts.ClassDeclaration);
  if (ts.isClassDeclaration(node)) {
    const { modifiers, heritageClauses, members } = node;
    return factory.createClassExpression(modifiers, undefined, undefined, heritageClauses, members);
  }
  return factory.createFunctionExpression(
    ts.getModifiers(node),
    node.asteriskToken,
    undefined,
    undefined,
    node.parameters,
    undefined,
    node.body as ts.Block,
  );
}
