/**
 * Finds the isolation that a file's cases need, from what it uses of the runtime. Whatever the two
 * tables do not allow needs a process for each case.
 */

import { ts } from "ts-morph";
import { ISOLATIONS, type Isolation } from "../../../model/running/protocol.js";
import {
  awaits,
  descendants,
  dottedName,
  hasModifier,
  isAssignment,
  isCallee,
  isInWork,
  isReference,
  loadedBy,
  symbolOf,
} from "../analyser/nodes.js";
import { specifiersIn } from "../analyser/resolve.js";
import type { Unit } from "../analyser/unit.js";
import { SCRIPT_PARAMETERS } from "../wrapper.js";

/** Some names, how they may be used, and what that use needs. The first row that fits counts. */
type Allowed = [names: RegExp, isAllowed: (node: ts.Node) => boolean, needs: Isolation];

const always = (): boolean => true;

const LIBRARIES: Allowed[] = [
  [/^assert(\/strict)?$/, always, "reload"],
  [/^url$/, importsOnly(/^(fileURLToPath|pathToFileURL)$/), "reload"],
  [/^(readline|readline\/promises|readline-sync|prompt-sync)$/, always, "reset"],
  [/^process$/, isGivenNames, "reset"],
];

/** By dotted name. None of them may be changed. */
const GLOBALS: Allowed[] = [
  [/^(undefined|NaN|Infinity|arguments|(Math|Number)\.\w+)$/, always, "reload"],
  [/^(Array|Boolean|Date|JSON|Map|Math|Number|Object|Set|String)\b/, isCalledOrCompared, "reload"],
  [/^(BigInt|Promise|RegExp|Symbol|\w*Error)(\.|$)/, isCalledOrCompared, "reload"],
  [/^(isFinite|isNaN|parseFloat|parseInt|module)$/, isCalledOrCompared, "reload"],
  [/^(String|Number|Boolean)$/, isGivenTo(/(^|\.)(map|filter)$/), "reload"],
  [/^(console\.(log|error|warn|info|debug)|require\.main|process\.argv\b.*)$/, always, "reload"],
  [/^process\.(exit|stdout\.write)$/, isCallee, "reload"],
  [/^require$/, ({ parent }) => loadedBy(parent) !== undefined, "reload"],
  [/^(setTimeout|clearTimeout|console\.(clear|table|assert|dir))$/, isCallee, "reset"],
  [/^process\.std(in|out)$/, isGivenTo(/(^|\.)createInterface$/), "reset"],
];

/** Members that lead from any value to what all cases share. */
const SHARED_MEMBERS = /^(prototype|__proto__|constructor|[gs]etPrototypeOf|captureStackTrace)$/;
/** An interface's own streams, and what readline-sync can do to files and folders. */
const UNSAFE_INPUT_MEMBERS = /^(input|output|questionPath|promptSimShell|_\w+)$/;

/** With nothing to open a file, `writeSync` can only print. */
const HELPERS_LIBRARIES: Allowed[] = [
  [/^(assert|assert\/strict|url|path)$/, always, "reload"],
  [/^fs$/, importsOnly(/^(read\w*|realpath|exists|stat|write)Sync$/), "reload"],
];
const NOT_FOR_HELPERS =
  /^(setTimeout|setInterval|setImmediate|globalThis|global|fetch|process\.(stdin|on|once|env))\b/;

export function isolationOf(unit: Unit): Isolation {
  const { file, json, provided } = unit;
  if (json || (provided && isHarmlessHelper(unit))) return "reload";
  const nodes = descendants(file);
  const needed = strongest([
    awaits(file) ? "reset" : "reload",
    isolationOfImports(unit, LIBRARIES),
    ...nodes.map((node) => isolationOfNode(node, unit)),
  ]);
  return needed === "reset" && nodes.some(isUnsafeInputMember) ? "process" : needed;
}

export function strongest(needed: Isolation[]): Isolation {
  return ISOLATIONS.findLast((each) => needed.includes(each)) ?? "reload";
}

function lookUp(table: Allowed[], name: string, node: ts.Node): Isolation {
  return table.find(([names, isAllowed]) => names.test(name) && isAllowed(node))?.[2] ?? "process";
}

/** A provided helper is trusted with any global that it does not change and that runs nothing later. */
function isHarmlessHelper(unit: Unit): boolean {
  if (awaits(unit.file) || isolationOfImports(unit, HELPERS_LIBRARIES) !== "reload") return false;
  return descendants(unit.file)
    .filter(isReference)
    .every((node) => {
      const chain = wholeChain(node);
      const changesGlobal = unit.machine.isGlobal(node.text) && isChanged(chain);
      return !changesGlobal && !NOT_FOR_HELPERS.test(dottedName(chain));
    });
}

function isolationOfImports({ file, imports }: Unit, table: Allowed[]): Isolation {
  const isLibrary = ({ text }: ts.StringLiteralLike): boolean =>
    imports.some(({ module, target }) => module === text && target.kind === "library");
  const libraries = specifiersIn(file).filter(isLibrary);
  return strongest(libraries.map((node) => lookUp(table, node.text.replace(/^node:/, ""), node)));
}

function isolationOfNode(node: ts.Node, { checker, machine }: Unit): Isolation {
  const isName = ts.isMemberName(node) || ts.isStringLiteralLike(node);
  if (isName && SHARED_MEMBERS.test(node.text)) return "process";
  // `import()` ends in a later turn of the event loop.
  if (node.kind === ts.SyntaxKind.ImportKeyword) return "process";
  // In sloppy JavaScript a function's `this` can be the global object.
  if (node.kind === ts.SyntaxKind.ThisKeyword)
    return ts.findAncestor(node, ts.isClassLike) ? "reload" : "process";
  if (!isReference(node)) return "reload";

  const declarations = symbolOf(node, checker)?.declarations ?? [];
  // A type does nothing, but one that is not found may be among Node's own.
  if (ts.isPartOfTypeNode(node) || ts.isQualifiedName(node.parent))
    return declarations.length > 0 || node.text === "const" ? "reload" : "reset";
  const chain = wholeChain(node);
  const own = declarations.find(isStudentsDeclaration);
  const imported = own && importedName(own);
  if (own && !/^process\b/.test(imported ?? ""))
    return imported !== undefined && isChanged(chain) ? "process" : "reload";

  const name = (imported ?? node.text) + dottedName(chain).slice(node.text.length);
  if (/^(module\.)?exports\b/.test(name)) return "reload";
  if (isChanged(chain) || isChanged(chain.parent)) return "process";
  // A misspelt name can only throw.
  const exists = own || machine.isGlobal(node.text) || SCRIPT_PARAMETERS.includes(node.text);
  return exists ? lookUp(GLOBALS, name, chain) : "reload";
}

/** `declare const process` makes no variable. Nor does `console.log = …`, in JavaScript. */
function isStudentsDeclaration(declaration: ts.Declaration): boolean {
  const isAmbient = ts.findAncestor(declaration, (each) =>
    hasModifier(each, ts.SyntaxKind.DeclareKeyword),
  );
  const makesNone = isAmbient || ts.isIdentifier(declaration) || ts.isSourceFile(declaration);
  return !makesNone && isInWork(declaration);
}

/** `process.stdin` for the `input` of `import { stdin as input } from "node:process"`. */
function importedName(declaration: ts.Node): string | undefined {
  const specifier = ts.findAncestor(declaration, ts.isImportDeclaration)?.moduleSpecifier;
  const value = ts.findAncestor(declaration, ts.isVariableDeclaration)?.initializer;
  const module = specifier ?? (value && loadedBy(value));
  if (!module || !ts.isStringLiteralLike(module))
    return ts.isImportEqualsDeclaration(declaration) ? "" : undefined;
  const name = module.text.replace(/^node:/, "");
  return ts.isImportSpecifier(declaration) || ts.isBindingElement(declaration)
    ? `${name}.${(declaration.propertyName ?? declaration.name).getText()}`
    : name;
}

/** From `a`, the whole of `a.b.c`. */
function wholeChain(node: ts.Expression): ts.Expression {
  const { parent } = node;
  return ts.isPropertyAccessExpression(parent) ? wholeChain(parent) : node;
}

/** Assigned to, in whole or in an element, through any wrapping such as `(a as any).b = …`. */
function isChanged(node: ts.Node): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (isAssignment(parent)) return parent.left === node;
  if (ts.isDeleteExpression(parent) || ts.isPostfixUnaryExpression(parent)) return true;
  if (ts.isPrefixUnaryExpression(parent))
    return [ts.SyntaxKind.PlusPlusToken, ts.SyntaxKind.MinusMinusToken].includes(parent.operator);
  if (ts.isForInStatement(parent) || ts.isForOfStatement(parent))
    return parent.initializer === node;
  const leadsOn =
    "expression" in parent && parent.expression === node && !ts.isCallExpression(parent);
  const inPattern =
    ts.isArrayLiteralExpression(parent) ||
    ts.isObjectLiteralExpression(parent) ||
    ts.isObjectLiteralElement(parent);
  return ((leadsOn && ts.isExpression(parent)) || inPattern) && isChanged(parent);
}

function isUnsafeInputMember(node: ts.Node): boolean {
  if (ts.isPropertyAssignment(node)) return node.name.getText() === "cd";
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent))
    return UNSAFE_INPUT_MEMBERS.test((node.propertyName ?? node.name).getText());
  if (!ts.isPropertyAccessExpression(node)) return false;
  const isOwn = node.expression.kind === ts.SyntaxKind.ThisKeyword;
  return !isOwn && UNSAFE_INPUT_MEMBERS.test(node.name.text);
}

function isCalledOrCompared(node: ts.Node): boolean {
  return isCallee(node) || (ts.isBinaryExpression(node.parent) && !isAssignment(node.parent));
}

/** As an argument of such a function, or as one of its options. */
function isGivenTo(callee: RegExp): Allowed[1] {
  return ({ parent }) => {
    const call = ts.isObjectLiteralElement(parent) ? parent.parent.parent : parent;
    return ts.isCallExpression(call) && callee.test(dottedName(call.expression));
  };
}

/** Whether the module goes only into names that `importedName` can follow. */
function isGivenNames({ parent }: ts.Node): boolean {
  return ts.isImportDeclaration(parent) || ts.isVariableDeclaration(parent.parent);
}

function importsOnly(names: RegExp): Allowed[1] {
  return ({ parent }) => {
    const clause = ts.isImportDeclaration(parent) ? parent.importClause : undefined;
    const bindings = clause?.name ? undefined : clause?.namedBindings;
    if (!bindings || !ts.isNamedImports(bindings)) return false;
    return bindings.elements.every((each) => names.test((each.propertyName ?? each.name).text));
  };
}
