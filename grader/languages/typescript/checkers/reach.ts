/**
 * Beyond plain code lies code that only reads the keyboard through the usual libraries, or pauses.
 * The host can undo all of that between cases. Whatever is not listed needs a process for each.
 */

import { ts } from "ts-morph";
import { ISOLATIONS, type Isolation } from "../../../model/running/protocol.js";
import {
  descendants,
  dottedName,
  isCallee,
  isLoading,
  isReference,
  symbolOf,
} from "../analyser/nodes.js";
import { isSpecifier } from "../analyser/resolve.js";
import type { Unit } from "../analyser/unit.js";
import { isPlain, isPlainNode, librariesOf, STUDENT_MODULES, wholeChain } from "./plain.js";

const INPUT_LIBRARIES = /^(readline|readline\/promises|readline-sync|prompt-sync|process)$/;
const CALLABLE =
  /^(setTimeout|clearTimeout|console\.(clear|table|assert|dir)|process\.(exit|stdout\.write))$/;
const STREAMS = /^process\.std(in|out)$/;
/** An interface's own streams, and what readline-sync can do to files and folders. */
const WAYS_OUT = /^(input|output|questionPath|promptSimShell|_\w+)$/;

export function isolationOf(unit: Unit, checker: ts.TypeChecker): Isolation {
  if (isPlain(unit, checker)) return "reload";
  const isUndoable =
    librariesOf(unit).every((name) => INPUT_LIBRARIES.test(name) || STUDENT_MODULES.test(name)) &&
    descendants(unit.file).every((node) => isUndoableNode(node, checker));
  return isUndoable ? "reset" : "process";
}

export function strongest(needed: Isolation[]): Isolation {
  return ISOLATIONS.findLast((each) => needed.includes(each)) ?? "reload";
}

function isUndoableNode(node: ts.Node, checker: ts.TypeChecker): boolean {
  if (isWayOut(node)) return false;
  // `process` itself goes only into names that `partOfProcess` can follow.
  if (ts.isStringLiteralLike(node) && /^(node:)?process$/.test(node.text) && isSpecifier(node))
    return ts.isImportDeclaration(node.parent) || ts.isVariableDeclaration(node.parent.parent);
  if (!isReference(node)) return isPlainNode(node, checker);

  const chain = wholeChain(node);
  const declaration = symbolOf(node, checker)?.declarations?.[0];
  const alias = declaration && partOfProcess(declaration);
  if (alias === undefined && isPlainNode(node, checker)) return true;
  const name = (alias ?? node.text) + dottedName(chain).slice(node.text.length);
  if (CALLABLE.test(name)) return isCallee(chain);
  return STREAMS.test(name) && isGivenToReadline(chain);
}

function isWayOut(node: ts.Node): boolean {
  if (ts.isPropertyAssignment(node)) return node.name.getText() === "cd";
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent))
    return WAYS_OUT.test((node.propertyName ?? node.name).getText());
  const isOwn =
    ts.isPropertyAccessExpression(node) && node.expression.kind === ts.SyntaxKind.ThisKeyword;
  return ts.isPropertyAccessExpression(node) && !isOwn && WAYS_OUT.test(node.name.text);
}

/** `process.stdin` for the `input` of `import { stdin as input } from "node:process"`. */
function partOfProcess(declaration: ts.Node): string | undefined {
  const variable = ts.findAncestor(declaration, ts.isVariableDeclaration);
  const value = variable?.initializer;
  const specifier =
    ts.findAncestor(declaration, ts.isImportDeclaration)?.moduleSpecifier ??
    (value && ts.isCallExpression(value) && isLoading(value) ? value.arguments[0] : undefined);
  if (!/^.(node:)?process.$/.test(specifier?.getText() ?? "")) return undefined;
  return ts.isImportSpecifier(declaration) || ts.isBindingElement(declaration)
    ? `process.${(declaration.propertyName ?? declaration.name).getText()}`
    : "process";
}

/** As an argument of `createInterface`, or as one of its options. */
function isGivenToReadline({ parent }: ts.Expression): boolean {
  const call = ts.isObjectLiteralElement(parent) ? parent.parent.parent : parent;
  return ts.isCallExpression(call) && /(^|\.)createInterface$/.test(dottedName(call.expression));
}
