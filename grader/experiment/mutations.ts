/**
 * Breaks a right program, with the few operators whose edits a student might make by mistake.
 * Students' points for their tests depend on what is listed here, and on its order.
 */

import { replacing, type Variant } from "../model/source/edit.js";
import type { EditSyntax } from "../model/source/edit-syntax.js";
import { rootsOf, type SyntaxNode } from "../model/source/syntax.js";
import type { CompiledWork } from "../model/work.js";
import { unique } from "../support/collections.js";
import { quoteCode, shorten } from "../support/words.js";
import { isLogic, operandsOf } from "./source/nodes.js";

/** For a comparison, the first moves its boundary and the second turns it round. */
const OTHER_OPERATORS: Record<string, string[]> = {
  "<": ["<=", ">="],
  "<=": ["<", ">"],
  ">": [">=", "<="],
  ">=": [">", "<"],
  "===": ["!=="],
  "!==": ["==="],
  "==": ["!="],
  "!=": ["=="],
  in: ["not in"],
  "not in": ["in"],
  is: ["is not"],
  "is not": ["is"],
  "&&": ["||"],
  "||": ["&&"],
  and: ["or"],
  or: ["and"],
  "+": ["-"],
  "-": ["+"],
  "*": ["+"],
  "/": ["*", "//"],
  "//": ["/"],
  "%": ["*"],
  "+=": ["-=", "="],
  "-=": ["+="],
  "*=": ["+="],
};

interface Mutation {
  node: SyntaxNode;
  text: string;
  /** With none, it is told as one text that becomes another. */
  description?: string;
}
type Mutator = (node: SyntaxNode, editSyntax: EditSyntax) => Mutation[];

const wrongOperator: Mutator = (node, { families }) => {
  if (node.kind === "step")
    return [{ node, text: node.text.replace(/\+\+|--/, (sign) => (sign === "++" ? "--" : "++")) }];
  const isPossible = (other: string): boolean =>
    families.flat().includes(other) && !(node.isOnSequences && /^(-=?|\+|\*)$/.test(other));
  const signs = node.kind === "binary" || node.kind === "assign" ? node.fields("operator") : [];
  return signs.flatMap((sign) =>
    (OTHER_OPERATORS[sign.text] ?? []).filter(isPossible).map((text) => ({ node: sign, text })),
  );
};

const lostOperand: Mutator = (node, editSyntax) => {
  if (node.kind === "not") return node.fields("value").map(({ text }) => ({ node, text }));
  const operands = isLogic(node, editSyntax) ? operandsOf(node) : [];
  return unique(operands.map(({ text }) => text)).map((text, index) =>
    described(node, text, `${quoteCode(operands.at(-1 - index)?.text ?? "")} is left out`),
  );
};

const wrongConstant: Mutator = (node, { truths }) => {
  const value = Number(node.text.replaceAll("_", ""));
  const numbers = node.kind === "number" ? unique([value + 1, value - 1].map(String)) : [];
  return (node.kind === "boolean" ? truths : numbers)
    .filter((text) => text !== node.text && !/^(-|NaN)/.test(text))
    .map((text) => ({ node, text }));
};

/** At the front, where it changes a list of characters and a comparison as well as a message. */
const wrongText: Mutator = (node) => {
  if (node.kind !== "string") return [];
  const isTemplate = node.text.startsWith("`") && node.children.length > 1;
  const text = node.text.replace(isTemplate ? /^(`)/ : /^(\w*(?:"""|'''|.))\w?/, "$1~");
  return [described(node, text, `the text ${shorten(node.text, 40)} is changed`)];
};

const lostStatement: Mutator = (node, { emptyStatement, terminator }) => {
  const endsEarly = node.kind === "return" && node.parent?.parent?.kind !== "function";
  return endsEarly || /^(expression|jump|throw|assert|delete)$/.test(node.kind)
    ? [described(node, emptyStatement + terminator, "the statement is left out")]
    : [];
};

/** After `while (a && b)`, to test the wrong one of the two fails only when both give out together. */
const otherLoopExit: Mutator = (node, { and }) => {
  const condition = node.kind === "if" ? node.field("condition") : undefined;
  if (!condition || node.parent?.kind !== "block") return [];
  const loop = node.parent.children.findLast(
    ({ kind, start, text }) => start < node.start && kind === "while" && text.startsWith("while"),
  );
  let test = loop?.field("condition");
  while (test?.kind === "group") test = test.field("value");
  const namesOf = (root: SyntaxNode): string[] =>
    root
      .descendants()
      .flatMap(({ kind, role, text }) => (kind === "name" || role === "property" ? text : []));
  const [other, second] = (test?.operator === and ? operandsOf(test) : []).filter(
    (side) => !namesOf(side).some((name) => namesOf(condition).includes(name)),
  );
  return (other && !second ? [other.text, `!(${other.text})`] : []).map((text) =>
    described(condition, text, `${becomes(condition, text)}, the loop's other way out`),
  );
};

const MUTATORS = [
  wrongOperator,
  lostOperand,
  wrongConstant,
  wrongText,
  lostStatement,
  otherLoopExit,
];

/** Every wrong variant of the work's own files, in the order of the source. */
export function variantsOf({ inspection, work }: CompiledWork): Variant[] {
  const { editSyntax, dialect } = work.language;
  if (!editSyntax) return [];
  const namesAuthor = ({ children }: SyntaxNode): boolean =>
    dialect.authorVariables.includes(
      children.find(({ kind }) => kind === "assign")?.field("target")?.text ?? "",
    );
  const variantsIn = (node: SyntaxNode, outer?: string): Variant[] => {
    const within = node.definition ?? outer;
    const own = editSyntax.hasNoVariants(node)
      ? []
      : MUTATORS.flatMap((mutate) => mutate(node, editSyntax));
    return [
      ...own.map((mutation) => variantOf(mutation, within)),
      ...behavingChildren(node).flatMap((child) => variantsIn(child, within)),
    ];
  };
  return rootsOf(inspection.partialOutline.files, inspection.syntax)
    .flatMap(({ children }) => children.filter((statement) => !namesAuthor(statement)))
    .flatMap((statement) => variantsIn(statement));
}

/** A change to an error's message, or to a decorator, alters nothing that a handout could ask for. */
function behavingChildren({ kind, children }: SyntaxNode): SyntaxNode[] {
  if (kind === "throw" || kind === "decorator") return [];
  return kind === "assert" ? children.slice(0, 1) : children;
}

function variantOf({ node, text, description }: Mutation, within?: string): Variant {
  return {
    ...replacing(node, text),
    at: node.at,
    description: description ?? becomes(node, text),
    within: (node.definition ?? within) || undefined,
  };
}

function described(node: SyntaxNode, text: string, description: string): Mutation {
  return { node, text, description };
}

function becomes(node: SyntaxNode, text: string): string {
  return `${quoteCode(node.text)} becomes ${quoteCode(text)}`;
}
