/**
 * Breaks a right program, with the few operators whose edits a student might make by mistake.
 * Students' points for their tests depend on what is listed here, and on its order.
 */

import { replacing, type Variant } from "../../model/source/edit.js";
import {
  type EditSyntax,
  type Replacement,
  rootsOf,
  type Suggestion,
  type SyntaxNode,
} from "../../model/source/syntax.js";
import type { CompiledWork } from "../../model/work.js";
import { quoteCode, shorten } from "../../support/words.js";
import { droppedOperand, nextConstants, otherOperators, otherStep } from "./expressions.js";
import { isLogic, operandsOf } from "./operator.js";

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

/** With no description, it is told as one text that becomes another. */
type Mutation = Pick<Suggestion, "node" | "changes"> & { description?: string };
type Mutator = (node: SyntaxNode, editSyntax: EditSyntax) => Mutation[];

const wrongOperator: Mutator = (node, editSyntax) => {
  if (node.kind === "step") return otherStep(node);
  const isPossible = (other: string): boolean =>
    other in editSyntax.otherOperators && !(node.isOnSequences && /^(-=?|\+|\*)$/.test(other));
  const signs = node.kind === "binary" || node.kind === "assign" ? node.fields("operator") : [];
  return signs.flatMap((sign) =>
    otherOperators(sign, OTHER_OPERATORS[sign.text]?.filter(isPossible)),
  );
};

const lostOperand: Mutator = (node, editSyntax) => {
  if (node.kind === "not") return droppedOperand(node, { editSyntax });
  const lost = operandsOf(node).toReversed();
  return (isLogic(node, editSyntax) ? droppedOperand(node, { editSyntax }) : []).map(
    (each, index) => ({
      ...each,
      description: `${quoteCode(lost[index]?.text ?? "")} is left out`,
    }),
  );
};

const wrongConstant: Mutator = (node, editSyntax) =>
  nextConstants(node, editSyntax).filter(
    ({ changes }) => !/^(-|NaN)/.test(changes[0]?.replacement ?? ""),
  );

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

function variantOf({ node, changes, description }: Mutation, within?: string): Variant {
  const change = changes[0] as Replacement;
  return {
    ...change,
    at: node.at,
    description: description ?? becomes(node, change.replacement),
    within: (node.definition ?? within) || undefined,
  };
}

function described(node: SyntaxNode, text: string, description: string): Mutation {
  return { node, changes: [replacing(node, text)], description };
}

function becomes(node: SyntaxNode, text: string): string {
  return `${quoteCode(node.text)} becomes ${quoteCode(text)}`;
}
