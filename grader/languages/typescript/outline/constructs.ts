import { ts } from "ts-morph";
import type { DataKind, Slot } from "../../../model/source/flow.js";
import type { Construct, ConstructFact } from "../../../model/source/outline.js";
import {
  descendants,
  dottedName,
  isCallee,
  isInWork,
  placeAt,
  placeOf,
  unwrap,
} from "../analyser/nodes.js";
import type { Unit } from "../analyser/unit.js";

/** A construct that is a method, of some of the language's own types. */
interface MethodConstruct {
  construct: Construct;
  isNamed(name: string): boolean;
  types: string[];
}

const named =
  (names: string) =>
  (name: string): boolean =>
    names.split(" ").includes(name);

const METHODS: MethodConstruct[] = [
  { construct: "string-method", isNamed: isStringMethod, types: ["String"] },
  { construct: "slice", isNamed: named("slice substring substr"), types: ["String", "Array"] },
  { construct: "search-method", isNamed: named("includes indexOf lastIndexOf"), types: ["Array"] },
  { construct: "search-method", isNamed: named("has"), types: ["Set", "Map"] },
  { construct: "search-method", isNamed: named("test exec"), types: ["RegExp"] },
  {
    construct: "iteration-method",
    isNamed: named(
      "forEach map flatMap filter some every reduce reduceRight find findIndex findLast findLastIndex",
    ),
    types: ["Array", "Set", "Map"],
  },
];

const KINDS: Record<string, DataKind> = { String: "string", Array: "list", Set: "set", Map: "map" };

type SlotOf = (node: ts.Node) => Slot;

/** Finds what an assignment may ban, and what the style rules look for. */
export function findConstructs(
  { file }: Unit,
  checker: ts.TypeChecker,
  slotOf: SlotOf,
): ConstructFact[] {
  const nodes = descendants(file);
  const documented = /\.[mc]?js$/.test(file.fileName) ? nodes.flatMap(jsDocNodes) : [];
  const found = [...nodes, ...documented].flatMap(
    (node) => bySyntax(node) ?? byType(node, checker, slotOf),
  );
  return [...found, ...found.flatMap(alsoCountsAs), ...suppressions(file, nodes)];
}

/** The language has no comprehensions, and these methods do their work. */
function alsoCountsAs(found: ConstructFact): ConstructFact[] {
  if (found.construct === "do-while") return [{ ...found, construct: "while-loop" }];
  const builds =
    found.construct === "iteration-method" && /^(map|flatMap|filter|from)$/.test(found.text);
  return builds ? [{ ...found, construct: "comprehension" }] : [];
}

function fact(construct: Construct, text: string, node: ts.Node): ConstructFact {
  return { construct, text, at: placeOf(node) };
}

function bySyntax(node: ts.Node): ConstructFact | undefined {
  if (ts.isForStatement(node) || ts.isForOfStatement(node) || ts.isForInStatement(node))
    return fact("for-loop", "for", node);
  if (ts.isWhileStatement(node)) return fact("while-loop", "while", node);
  if (ts.isDoStatement(node)) return fact("do-while", "do … while", node);
  if (ts.isClassLike(node)) return fact("class", "class", node);
  if (ts.isTryStatement(node)) return fact("try", "try", node);
  if (ts.isArrowFunction(node)) return fact("lambda", "=>", node);
  if (ts.isFunctionExpression(node) && !node.name) return fact("lambda", "function", node);
  if (ts.isBreakStatement(node)) return fact("break", "break", node);
  if (node.kind === ts.SyntaxKind.AnyKeyword || ts.isJSDocAllType(node))
    return fact("any", node.getText(), node);
  if (ts.isVariableDeclarationList(node) && !(node.flags & ts.NodeFlags.BlockScoped))
    return fact("var", "var", node);
  if (!ts.isBinaryExpression(node)) return undefined;
  const operator = node.operatorToken;
  if (operator.kind === ts.SyntaxKind.InKeyword) return fact("in", "in", operator);
  const loose =
    operator.kind === ts.SyntaxKind.EqualsEqualsToken ||
    operator.kind === ts.SyntaxKind.ExclamationEqualsToken;
  return loose ? fact("loose-equality", operator.getText(), operator) : undefined;
}

function byType(node: ts.Node, checker: ts.TypeChecker, slotOf: SlotOf): ConstructFact[] {
  const member = memberAt(node, checker);
  if (!member) return [];
  const { name, nameNode, owner } = member;
  if (
    ts.isExpression(node) &&
    dottedName(node) === "Array.from" &&
    ts.isCallExpression(node.parent)
  )
    return node.parent.arguments.length > 1 ? [fact("iteration-method", name, nameNode)] : [];

  const candidates = METHODS.filter(({ isNamed }) => isNamed(name));
  const stated =
    candidates.length > 0 ? kindsOf(checker.getTypeAtLocation(owner), name, checker) : [];
  const isUntyped = stated.includes("any");
  const mayBeEither = stated.includes("String") && stated.includes("Array");
  // With no type to go by, only a call shows that the member is a method.
  const isCalled =
    isCallee(node) || /\.(call|apply|bind)$/.test(dottedName(node.parent as ts.Expression));
  return candidates.flatMap(({ construct, types }) => {
    const found = fact(construct, name, nameNode);
    if (!isUntyped && !mayBeEither) return stated.some((type) => types.includes(type)) ? found : [];
    const isShared = isStringMethod(name) && name in Array.prototype;
    const is = types.flatMap((type) => KINDS[type] ?? []);
    const isNot: DataKind[] = isShared ? ["string", "list"] : [];
    // What strings share with arrays is taken for a string's, until something shows otherwise.
    const presumed =
      isCalled && !(name in Object.prototype) && (!isShared || is.includes("string"));
    return { ...found, receiver: { slot: slotOf(owner), is, isNot, presumed } };
  });
}

function isStringMethod(name: string): boolean {
  const members = String.prototype as unknown as Record<string, unknown>;
  return name !== "constructor" && typeof members[name] === "function";
}

/** `owner.name`, `owner["name"]`, or `const { name } = owner`. */
function memberAt(
  node: ts.Node,
  checker: ts.TypeChecker,
): { name: string; nameNode: ts.Node; owner: ts.Node } | undefined {
  if (ts.isPropertyAccessExpression(node))
    return { name: node.name.text, nameNode: node.name, owner: uncast(node.expression, checker) };
  if (ts.isElementAccessExpression(node)) {
    const key = checker.getTypeAtLocation(node.argumentExpression);
    if (!key.isStringLiteral()) return undefined;
    return {
      name: key.value,
      nameNode: node.argumentExpression,
      owner: uncast(node.expression, checker),
    };
  }
  if (!ts.isBindingElement(node) || !ts.isObjectBindingPattern(node.parent)) return undefined;
  const nameNode = node.propertyName ?? node.name;
  return { name: nameNode.getText(), nameNode, owner: node.parent };
}

/** A cast changes nothing about the value, so the type beneath it decides wherever there is one. */
function uncast(expression: ts.Expression, checker: ts.TypeChecker): ts.Expression {
  const inner = unwrap(expression);
  return checker.getTypeAtLocation(inner).flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)
    ? expression
    : inner;
}

/**
 * Which of the language's own types could supply this member: `String`, `Array` and so on, or
 * `any`.
 */
function kindsOf(type: ts.Type, member: string, checker: ts.TypeChecker): string[] {
  if (type.isUnion()) return type.types.flatMap((option) => kindsOf(option, member, checker));
  if (type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) return ["any"];
  const declarations = checker.getApparentType(type).getProperty(member)?.declarations ?? [];
  return declarations.flatMap((declaration) => {
    const { parent } = declaration;
    if (isInWork(declaration) || !ts.isInterfaceDeclaration(parent)) return [];
    return parent.name.text.replace(/^(Readonly|Weak|(Big)?(Ui|I)nt\d+|Float\d+)/, "");
  });
}

function jsDocNodes(node: ts.Node): ts.Node[] {
  const comments = (node as { jsDoc?: ts.JSDoc[] }).jsDoc ?? [];
  return comments.flatMap((comment) => descendants(comment));
}

function suppressions(file: ts.SourceFile, nodes: ts.Node[]): ConstructFact[] {
  if (!file.text.includes("@ts-")) return [];
  const comments = nodes.flatMap((node) => [
    ...(ts.getLeadingCommentRanges(file.text, node.pos) ?? []),
    ...(ts.getTrailingCommentRanges(file.text, node.end) ?? []),
    ...(ts.getTrailingCommentRanges(file.text, node.pos) ?? []),
  ]);
  const distinct = new Map(comments.map((comment) => [comment.pos, comment]));
  return [...distinct.values()].flatMap(({ pos, end }) => {
    const text = /^[/*\s]*(@ts-(?:ignore|expect-error|nocheck))/m.exec(
      file.text.slice(pos, end),
    )?.[1];
    return text === undefined
      ? []
      : { construct: "suppression" as const, text, at: placeAt(file, pos) };
  });
}
