import type { ArrowFunction, FunctionDeclaration } from "ts-morph";
import { Node, SyntaxKind, type Type, TypeFormatFlags, type TypeNode, ts } from "ts-morph";
import type {
  FunctionFact,
  StatedType,
  StringFact,
  VariableFact,
} from "../../../model/source/outline.js";
import {
  descendants,
  functionAround,
  isExportsAssignment,
  placeAt,
  placeOf,
  topLevelVariables,
  unwrap,
  wrappersOf,
} from "../analyser/nodes.js";
import { isSpecifier } from "../analyser/resolve.js";
import type { Unit } from "../analyser/unit.js";
import { functionComment } from "./comments.js";
import { isMethod, type Naming, namingOf, namingsIn } from "./named-functions.js";
import { idOf } from "./uses.js";

/** Methods, accessors, constructors and function expressions have all that is used of these. */
type FunctionNode = FunctionDeclaration | ArrowFunction;

export function findFunctions(unit: Unit): FunctionFact[] {
  const { wrapped, file, provided } = unit;
  const namings = namingsIn(unit);
  const values = namings.map(({ value }) => value).filter((value) => "body" in value);
  const functions = wrappersOf(values, wrapped);

  return namings.flatMap((naming) => {
    const { declaration, name, value, standsFor } = naming;
    const node = functions.get(value) as FunctionNode | undefined;
    const body = Node.isSignaturedDeclaration(node) ? node.getBody() : undefined;
    if (!node || !body) return [];
    const owner = isMethod(declaration) ? (declaration.parent as ts.ClassDeclaration) : undefined;
    const comment = functionComment(declaration, body.compilerNode) || overloadComment(node);
    return {
      id: idOf(declaration),
      name: standsFor ?? name.getText(),
      at: placeOf(name),
      lastLine: placeAt(file, node.getEnd()).line,
      topLevel: !owner && isTopLevel(naming, unit),
      owner: ts.getNameOfDeclaration(owner)?.getText(),
      provided,
      ...statedTypes(node, declaration, unit),
      documentation: { comment },
      unwritten: !ts.isConstructorDeclaration(value) && doesNothing(body),
    };
  });
}

export function findVariables({ file, checker }: Unit): VariableFact[] {
  const exported = file.statements
    .filter(ts.isExpressionStatement)
    .flatMap(({ expression }) => (isExportsAssignment(expression) && namingOf(expression)) || [])
    .map(({ name, value }) => ({ name, initializer: value }));
  return [...topLevelVariables(file), ...exported].flatMap(({ name, initializer }) => {
    if (!ts.isIdentifier(name)) return [];
    const type = initializer && checker.getTypeAtLocation(unwrap(initializer));
    const value = type?.isStringLiteral() || type?.isNumberLiteral() ? type.value : undefined;
    return { name: name.text, at: placeOf(name), value };
  });
}

export function findStrings({ file }: Unit): StringFact[] {
  return descendants(file)
    .filter((node) => ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node))
    .filter((node) => !isSpecifier(node))
    .map((node) => ({ text: node.text, at: placeOf(node) }));
}

/** One in a block counts where a check calls it, and can: not all there is the block's own. */
function isTopLevel({ declaration, name, standsFor }: Naming, unit: Unit): boolean {
  if (ts.findAncestor(declaration, ts.isStatement)?.parent === unit.file) return true;
  const isTested = standsFor !== undefined || unit.tested.includes(name.getText());
  if (!isTested || functionAround(declaration)) return false;
  if (ts.isFunctionDeclaration(declaration)) return !unit.isModule;
  return !(ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.BlockScoped);
}

function statedTypes(
  node: FunctionNode,
  declaration: ts.Node,
  { wrapped, path }: Unit,
): Pick<FunctionFact, "params" | "returns"> {
  const readsJsDoc = path.endsWith("js");
  // `const f: (a: string) => void = …` states its types too, as does a JSDoc @type.
  const whole =
    (ts.isVariableDeclaration(declaration) && declaration.type) ||
    (readsJsDoc && ts.getJSDocType(declaration));
  const typeNode = whole
    ? wrapped.getDescendantAtStartWithWidth(whole.getStart(), whole.getWidth())
    : undefined;
  const declared = Node.isJSDocFunctionType(typeNode)
    ? typeNode.getSignature()
    : typeNode?.getType().getCallSignatures()[0];
  const signature = declared ?? node.getSignature();

  const params = node.getParameters().map((parameter, index) => {
    const written = parameter.getTypeNode();
    const isStated = declared || written || (readsJsDoc && ts.getJSDocType(parameter.compilerNode));
    const type = isStated ? signature.getParameters()[index]?.getTypeAtLocation(node) : undefined;
    return { name: parameter.getName(), type: type && spellingsOf(type, written) };
  });
  if (node.getKind() === SyntaxKind.Constructor) return { params, returns: ["void"] };
  const written = node.getReturnTypeNode();
  const isStated = declared || written || (readsJsDoc && ts.getJSDocReturnType(node.compilerNode));
  const result = isStated ? signature.getReturnType().getAwaitedType() : undefined;
  return { params, returns: result && spellingsOf(result, written) };
}

function spellingsOf(type: Type, written: TypeNode | undefined): StatedType {
  const byName = type.getText(undefined, TypeFormatFlags.NoTruncation);
  return [typeName(type), byName, ...(written ? [written.getText()] : [])];
}

/** A type as `assignment.yaml` would spell it, seeing through aliases and `readonly`. */
function typeName(type: Type): string {
  if (type.isVoid() || type.isUndefined()) return "void";
  const element = type.getArrayElementType();
  if (!element)
    return type.getText(undefined, TypeFormatFlags.InTypeAlias | TypeFormatFlags.NoTruncation);
  const name = typeName(element);
  return /\||=>/.test(name) ? `(${name})[]` : `${name}[]`;
}

function doesNothing(body: Node): boolean {
  const givesNothing = (statement: Node): boolean =>
    Node.isReturnStatement(statement)
      ? !statement.getExpression()
      : Node.isThrowStatement(statement);
  return Node.isBlock(body) && body.forEachChildAsArray().every(givesNothing);
}

function overloadComment(node: FunctionNode): string {
  const all = Node.isFunctionDeclaration(node) ? node.getSymbol()?.getDeclarations() : undefined;
  return (all ?? [])
    .filter((other) => Node.isFunctionDeclaration(other) && !other.hasBody())
    .map(({ compilerNode }) => functionComment(compilerNode, compilerNode))
    .join("\n");
}
