/** From TypeScript to JavaScript. Sucrase is quick enough for trials, and does nearly every file. */

import { decode } from "@jridgewell/sourcemap-codec";
import { ts } from "ts-morph";
import { descendants } from "../analyser/nodes.js";

/** A node and all within it that is left once the types are gone, in source order. */
export function runtimeNodes(root: ts.Node, enter = (_: ts.Node): boolean => true): ts.Node[] {
  return descendants(root, (node) => !isErased(node) && enter(node)).filter(
    (node) => !isErased(node),
  );
}

export function isErased(node: ts.Node): boolean {
  if (ts.isTypeNode(node)) return !ts.isExpressionWithTypeArguments(node);
  if (ts.isHeritageClause(node)) return node.token === ts.SyntaxKind.ImplementsKeyword;
  if (hasModifier(node, ts.SyntaxKind.DeclareKeyword)) return true;
  if (ts.isModuleDeclaration(node)) return !node.body || isErased(node.body);
  if (ts.isModuleBlock(node)) return node.statements.every(isErased);
  if (ts.isFunctionDeclaration(node)) return !node.body;
  return ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);
}

export function hasModifier(node: ts.Node, modifier: ts.SyntaxKind): boolean {
  return (
    ts.canHaveModifiers(node) && node.modifiers?.some(({ kind }) => kind === modifier) === true
  );
}

/** Sucrase would drop a namespace, and take an enum's computed string for a number. */
export function needsFullCompiler(node: ts.Node): boolean {
  if (!ts.isEnumMember(node) || !node.initializer) return ts.isModuleDeclaration(node);
  return (
    !ts.isStringLiteral(node.initializer) && /[^\d\s.()<|+*-]/.test(node.initializer.getText())
  );
}

/** TypeScript's own compiler also rewrites what V8 lacks, such as decorators. It moves lines. */
export function compileFully(text: string): { body: string; lines: number[] } {
  const { outputText, sourceMapText = "" } = ts.transpileModule(text, {
    compilerOptions: {
      module: ts.ModuleKind.Preserve,
      moduleDetection: ts.ModuleDetectionKind.Legacy,
      target: ts.ScriptTarget.ES2022,
      sourceMap: true,
    },
  });
  const lines: number[] = [];
  for (const [first] of decode(JSON.parse(sourceMapText).mappings))
    lines.push(first?.[2] === undefined ? (lines.at(-1) ?? 1) : first[2] + 1);
  return { body: outputText, lines };
}
