/** Finds what an assignment may ban, and what the style rules look for. */

import { Node, SyntaxKind, type Type, ts } from "ts-morph";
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
  wrappersOf,
} from "../analyser/nodes.js";
import type { Unit } from "../analyser/unit.js";

const BY_KIND: Partial<Record<SyntaxKind, [Construct, text: string]>> = {
  [SyntaxKind.ForStatement]: ["for-loop", "for"],
  [SyntaxKind.ForOfStatement]: ["for-loop", "for"],
  [SyntaxKind.ForInStatement]: ["for-loop", "for"],
  [SyntaxKind.WhileStatement]: ["while-loop", "while"],
  [SyntaxKind.DoStatement]: ["do-while", "do … while"],
  [SyntaxKind.ClassDeclaration]: ["class", "class"],
  [SyntaxKind.ClassExpression]: ["class", "class"],
  [SyntaxKind.TryStatement]: ["try", "try"],
  [SyntaxKind.ArrowFunction]: ["lambda", "=>"],
  [SyntaxKind.BreakStatement]: ["break", "break"],
  [SyntaxKind.AnyKeyword]: ["any", "any"],
  [SyntaxKind.InKeyword]: ["in", "in"],
  [SyntaxKind.EqualsEqualsToken]: ["loose-equality", "=="],
  [SyntaxKind.ExclamationEqualsToken]: ["loose-equality", "!="],
};

/** These are constructs only sometimes. */
const OTHER_KINDS = [
  SyntaxKind.FunctionExpression,
  SyntaxKind.VariableDeclarationList,
  SyntaxKind.PropertyAccessExpression,
  SyntaxKind.ElementAccessExpression,
  SyntaxKind.BindingElement,
];

const STRING_METHODS = Object.getOwnPropertyNames(String.prototype).filter(
  (name) => name !== "constructor" && name !== "length",
);

/** The constructs that are methods, of some of the language's own types. */
const METHODS: [Construct, names: RegExp, types: string[]][] = [
  ["string-method", new RegExp(`^(${STRING_METHODS.join("|")})$`), ["String"]],
  ["slice", /^(slice|substring|substr)$/, ["String", "Array"]],
  ["search-method", /^(includes|indexOf|lastIndexOf)$/, ["Array"]],
  ["search-method", /^has$/, ["Set", "Map"]],
  ["search-method", /^(test|exec)$/, ["RegExp"]],
  ["iteration-method", /^(forEach|map|flatMap|filter|some|every)$/, ["Array", "Set", "Map"]],
  ["iteration-method", /^(reduce(Right)?|find(Last)?(Index)?)$/, ["Array", "Set", "Map"]],
];

const KINDS: Record<string, DataKind> = { String: "string", Array: "list", Set: "set", Map: "map" };

type SlotOf = (node: ts.Node) => Slot;

export function findConstructs({ wrapped, file, path }: Unit, slotOf: SlotOf): ConstructFact[] {
  const nodes = descendants(file).filter(({ kind }) => BY_KIND[kind] || OTHER_KINDS.includes(kind));
  const wrappers = wrappersOf(nodes, wrapped);
  const found = nodes
    .flatMap((node) => wrappers.get(node) ?? [])
    .flatMap((node) => syntaxAt(node) ?? methodAt(node, slotOf));
  const documented = path.endsWith("js") ? anysInJsDoc(file) : [];
  return [...found, ...documented, ...found.flatMap(alsoCountsAs), ...suppressions(file)];
}

/** The language has no comprehensions, and these methods do their work. */
function alsoCountsAs(found: ConstructFact): ConstructFact[] {
  if (found.construct === "do-while") return [{ ...found, construct: "while-loop" }];
  const builds =
    found.construct === "iteration-method" && /^(map|flatMap|filter|from)$/.test(found.text);
  return builds ? [{ ...found, construct: "comprehension" }] : [];
}

function fact(construct: Construct, text: string, node: Node): ConstructFact {
  return { construct, text, at: placeOf(node.compilerNode) };
}

function syntaxAt(node: Node): ConstructFact | undefined {
  const known = BY_KIND[node.getKind()];
  if (known) return fact(...known, node);
  if (Node.isFunctionExpression(node) && !node.getName()) return fact("lambda", "function", node);
  const isVar =
    Node.isVariableDeclarationList(node) && !(node.getFlags() & ts.NodeFlags.BlockScoped);
  return isVar ? fact("var", "var", node) : undefined;
}

function methodAt(node: Node, slotOf: SlotOf): ConstructFact[] {
  const member = memberAt(node);
  if (!member) return [];
  const { name, nameNode } = member;
  const call = node.getParentIfKind(SyntaxKind.CallExpression);
  if (call && dottedName(node.compilerNode) === "Array.from")
    return call.getArguments().length > 1 ? [fact("iteration-method", name, nameNode)] : [];

  return METHODS.filter(([, names]) => names.test(name)).flatMap(([construct, , types]) => {
    const owner = uncast(member.owner);
    const stated = suppliersOf(name, owner.getType());
    const found = fact(construct, name, nameNode);
    const mayBeEither = stated.includes("String") && stated.includes("Array");
    if (!stated.includes("any") && !mayBeEither)
      return stated.some((type) => types.includes(type)) ? found : [];

    const isShared = STRING_METHODS.includes(name) && name in Array.prototype;
    const is = types.flatMap((type) => KINDS[type] ?? []);
    const isNot: DataKind[] = isShared ? ["string", "list"] : [];
    // With no type to go by, only a call shows that the member is a method.
    const isCalled =
      isCallee(node.compilerNode) ||
      /\.(call|apply|bind)$/.test(dottedName(node.compilerNode.parent));
    // What strings share with arrays is taken for a string's, until something shows otherwise.
    const presumed =
      isCalled && !(name in Object.prototype) && (!isShared || is.includes("string"));
    return { ...found, receiver: { slot: slotOf(owner.compilerNode), is, isNot, presumed } };
  });
}

/** `owner.name`, `owner["name"]`, or `const { name } = owner`. */
function memberAt(node: Node): { name: string; nameNode: Node; owner: Node } | undefined {
  if (Node.isPropertyAccessExpression(node))
    return { name: node.getName(), nameNode: node.getNameNode(), owner: node.getExpression() };
  if (Node.isElementAccessExpression(node)) {
    const nameNode = node.getArgumentExpressionOrThrow();
    const name = nameNode.getType().getLiteralValue();
    return typeof name === "string" ? { name, nameNode, owner: node.getExpression() } : undefined;
  }
  const owner = node.getParentIfKind(SyntaxKind.ObjectBindingPattern);
  if (!owner || !Node.isBindingElement(node)) return undefined;
  const nameNode = node.getPropertyNameNode() ?? node.getNameNode();
  return { name: nameNode.getText(), nameNode, owner };
}

/** A cast changes nothing about the value, so the type beneath it decides wherever there is one. */
function uncast(node: Node): Node {
  const bare = unwrap(node.compilerNode);
  if (bare === node.compilerNode) return node;
  const inner = node.forEachDescendant((each) => (each.compilerNode === bare ? each : undefined));
  return inner && !isUntyped(inner.getType()) ? inner : node;
}

/** Which of the language's own types could supply a member: `String`, `Array` and so on, or `any`. */
function suppliersOf(member: string, type: Type): string[] {
  if (type.isUnion()) return type.getUnionTypes().flatMap((option) => suppliersOf(member, option));
  if (isUntyped(type)) return ["any"];
  return (type.getApparentType().getProperty(member)?.getDeclarations() ?? [])
    .filter((declaration) => !isInWork(declaration.compilerNode))
    .flatMap((declaration) => declaration.getParentIfKind(SyntaxKind.InterfaceDeclaration) ?? [])
    .map((owner) => owner.getName().replace(/^(Readonly|Weak|(Big)?(Ui|I)nt\d+|Float\d+)/, ""));
}

function isUntyped(type: Type): boolean {
  return type.isAny() || type.isUnknown();
}

/** ts-morph gives the JSDoc of only some kinds of node, and not that of a cast. */
function anysInJsDoc(file: ts.SourceFile): ConstructFact[] {
  return descendants(file)
    .flatMap((node) => (node as { jsDoc?: ts.JSDoc[] }).jsDoc ?? [])
    .flatMap((comment) => descendants(comment))
    .filter((node) => node.kind === SyntaxKind.AnyKeyword || ts.isJSDocAllType(node))
    .map((node) => ({ construct: "any", text: node.getText(), at: placeOf(node) }));
}

function suppressions(file: ts.SourceFile): ConstructFact[] {
  if (!file.text.includes("@ts-")) return [];
  const comments = descendants(file).flatMap((node) => [
    ...(ts.getLeadingCommentRanges(file.text, node.pos) ?? []),
    ...(ts.getTrailingCommentRanges(file.text, node.end) ?? []),
    ...(ts.getTrailingCommentRanges(file.text, node.pos) ?? []),
  ]);
  const texts = new Map(comments.map(({ pos, end }) => [pos, file.text.slice(pos, end)]));
  return [...texts].flatMap(([offset, comment]): ConstructFact[] => {
    const [, text] = /^[/*\s]*(@ts-(?:ignore|expect-error|nocheck))/m.exec(comment) ?? [];
    return text ? [{ construct: "suppression", text, at: placeAt(file, offset) }] : [];
  });
}
