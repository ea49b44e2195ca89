/**
 * Plain code can keep no state outside its own modules and starts nothing that outlives a call. It
 * can therefore share a process with other cases, and a few declarations are enough to type-check
 * it. Whatever is not listed is not plain.
 */

import { ts } from "ts-morph";
import {
  awaits,
  descendants,
  dottedName,
  isAssignment,
  isCallee,
  isInWork,
  isLoading,
  isReference,
  symbolOf,
} from "../analyser/nodes.js";
import type { Unit } from "../analyser/unit.js";

export const STUDENT_MODULES = /^(assert|assert\/strict|url)$/;
const HELPER_MODULES = /^(assert|assert\/strict|url|fs|path)$/;
const URL_FUNCTIONS = ["fileURLToPath", "pathToFileURL"];

/** May be called, or have a member called or read, but not be changed or passed around. */
const LANGUAGE_GLOBALS =
  /^(Array|BigInt|Boolean|Date|JSON|Map|Math|Number|Object|Promise|RegExp|Set|String|Symbol|\w*Error|isFinite|isNaN|parseFloat|parseInt)$/;
const HARMLESS =
  /^(undefined|NaN|Infinity|arguments|require\.main|process\.argv(\.\w+)*|(module\.)?exports(\.\w+)*|console\.(log|error|warn|info|debug))$/;
const CALLABLE = /^(require|process\.exit|process\.stdout\.write)$/;
const WAYS_TO_SHARED_STATE =
  /^(prototype|__proto__|constructor|getPrototypeOf|setPrototypeOf|captureStackTrace)$/;
/** Provided helpers are trusted with the rest of Node, but not with what runs later. */
const DEFERRING =
  /^(setTimeout|setInterval|setImmediate|globalThis|global|fetch|process\.(stdin|on|once|env))\b/;

/** With nothing to open a file, `writeSync` can only print. */
const HARMLESS_TO_FILES = /^(read\w*|realpath|exists|stat|write)Sync$/;

export const SMALL_NODE_TYPES = `
interface ImportMeta { url: string; main: boolean; dirname: string; filename: string }
declare var console: Record<"log" | "error" | "warn" | "info" | "debug", (...data: any[]) => void>;
declare var process: {
  argv: string[];
  exit(code?: number | string | null): never;
  stdout: { write(text: string | Uint8Array, encodingOrCallback?: any, callback?: any): boolean };
};
declare var module: { exports: any };
declare var exports: any;
declare var require: { (id: string): any; main: typeof module | undefined };
declare module "url" {
  export function fileURLToPath(url: string | { href: string }): string;
  export function pathToFileURL(path: string): Record<"href" | "pathname", string>;
}
declare module "node:url" { export * from "url"; }
`;

export function isPlain(unit: Unit, checker: ts.TypeChecker): boolean {
  if (unit.json) return true;
  const modules = unit.provided ? HELPER_MODULES : STUDENT_MODULES;
  if (awaits(unit.file) || !librariesOf(unit).every((name) => modules.test(name))) return false;
  return descendants(unit.file).every((node) =>
    unit.provided ? isPlainInHelper(node) : isPlainNode(node, checker),
  );
}

export function librariesOf({ imports }: Unit): string[] {
  return imports.flatMap(({ module, target }) =>
    target.kind === "library" ? module.replace(/^node:/, "") : [],
  );
}

function isPlainInHelper(node: ts.Node): boolean {
  if (ts.isStringLiteralLike(node) && /^(node:)?fs$/.test(node.text))
    return importsOnly(node.parent, (name) => HARMLESS_TO_FILES.test(name));
  if (!isReference(node)) return true;
  const chain = wholeChain(node);
  const changesGlobal =
    node.text in globalThis && !/^(module|exports)$/.test(node.text) && isChanged(chain);
  return !changesGlobal && !DEFERRING.test(dottedName(chain));
}

export function isPlainNode(node: ts.Node, checker: ts.TypeChecker): boolean {
  if (ts.isMemberName(node) || ts.isStringLiteralLike(node)) {
    if (WAYS_TO_SHARED_STATE.test(node.text)) return false;
  }
  if (ts.isStringLiteralLike(node) && /^(node:)?url$/.test(node.text))
    return importsOnly(node.parent, (name) => URL_FUNCTIONS.includes(name));
  // `import()` ends in a later turn of the event loop.
  if (node.kind === ts.SyntaxKind.ImportKeyword) return false;
  if (ts.isCallExpression(node) && isLoading(node))
    return node.arguments.every(ts.isStringLiteralLike);
  // In sloppy JavaScript a function's `this` can be the global object.
  if (node.kind === ts.SyntaxKind.ThisKeyword)
    return ts.findAncestor(node, ts.isClassLike) !== undefined;
  if (!isReference(node)) return true;

  const declarations = symbolOf(node, checker)?.declarations ?? [];
  const chain = wholeChain(node);
  if (declarations.some(isDeclaredByStudent))
    return !(declarations.some(isImported) && isChanged(chain));
  if (ts.isPartOfTypeNode(node) || ts.isQualifiedName(node.parent))
    return declarations.length > 0 || node.text === "const";
  return isPlainGlobal(node, chain);
}

function isPlainGlobal(node: ts.Identifier, chain: ts.Expression): boolean {
  const name = dottedName(chain);
  if (/^(module\.)?exports\b/.test(name)) return true;
  if (isChanged(chain) || isChanged(chain.parent)) return false;
  if (HARMLESS.test(name)) return true;
  if (CALLABLE.test(name)) return isCallee(chain);
  if (name === "module") return ts.isBinaryExpression(chain.parent);
  if (LANGUAGE_GLOBALS.test(node.text)) {
    const compared = ts.isBinaryExpression(chain.parent) && !isAssignment(chain.parent);
    const converter = /^(String|Number|Boolean)$/.test(name) && isMethodArgument(chain);
    return isCallee(chain) || compared || converter || /^(Math|Number)\.\w+$/.test(name);
  }
  // A misspelt name can only throw.
  return !(node.text in globalThis) && !/^(require|module|__filename|__dirname)$/.test(node.text);
}

/** From `a`, the whole of `a.b.c`. */
export function wholeChain(node: ts.Expression): ts.Expression {
  return ts.isPropertyAccessExpression(node.parent) && node.parent.expression === node
    ? wholeChain(node.parent)
    : node;
}

/** Assigned to, in whole or in an element, through any wrapping such as `(a as any).b = …`. */
function isChanged(node: ts.Node): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (isAssignment(parent)) return parent.left === node;
  if (ts.isDeleteExpression(parent) || ts.isPostfixUnaryExpression(parent)) return true;
  if (ts.isPrefixUnaryExpression(parent)) {
    return (
      parent.operator === ts.SyntaxKind.PlusPlusToken ||
      parent.operator === ts.SyntaxKind.MinusMinusToken
    );
  }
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

/** As in `parts.map(Number)`, where it can only be called. */
function isMethodArgument(node: ts.Node): boolean {
  return (
    ts.isCallExpression(node.parent) &&
    /(^|\.)(map|filter)$/.test(dottedName(node.parent.expression))
  );
}

function importsOnly(parent: ts.Node, isAllowed: (name: string) => boolean): boolean {
  if (!ts.isImportDeclaration(parent)) return !ts.isCallExpression(parent) || !isLoading(parent);
  const { name, namedBindings } = parent.importClause ?? {};
  if (name || !namedBindings || !ts.isNamedImports(namedBindings)) return false;
  return namedBindings.elements.every((element) =>
    isAllowed((element.propertyName ?? element.name).text),
  );
}

/**
 * In JavaScript the compiler takes `console.log = …` for a declaration of `console`, which it is
 * not.
 */
function isDeclaredByStudent(declaration: ts.Node): boolean {
  return isInWork(declaration) && !ts.isIdentifier(declaration) && !ts.isSourceFile(declaration);
}

function isImported(declaration: ts.Node): boolean {
  if (
    ts.findAncestor(declaration, ts.isImportDeclaration) ||
    ts.isImportEqualsDeclaration(declaration)
  )
    return true;
  const { initializer } = ts.findAncestor(declaration, ts.isVariableDeclaration) ?? {};
  return initializer !== undefined && ts.isCallExpression(initializer) && isLoading(initializer);
}
