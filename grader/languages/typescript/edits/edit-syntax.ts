import type { EditSyntax, SyntaxNode } from "../../../model/source/syntax.js";
import { mistakenOperators } from "../../mistaken-operators.js";
import { dialect } from "../dialect.js";
import { OWN_OPERATORS } from "./operators.js";

const COMPARISONS = ["<", "<=", ">", ">=", "===", "!=="];

export const editSyntax: EditSyntax = {
  terminator: ";",
  emptyStatement: "",
  comparisons: [...COMPARISONS, "==", "!="],
  otherOperators: {
    ...mistakenOperators(COMPARISONS),
    "==": ["===", "!=", "<", "<=", ">", ">=", "!=="],
    "!=": ["!==", "==", "<", "<=", ">", ">=", "==="],
    "&&": ["||"],
    "||": ["&&"],
    "/": ["*", "%"],
    "%": ["/"],
  },
  relatives: [
    ["length", "size"],
    ["floor", "ceil", "round", "trunc"],
    ["min", "max"],
    ["push", "unshift"],
    ["pop", "shift"],
    ["slice", "splice"],
    ["toLowerCase", "toUpperCase"],
    ["indexOf", "lastIndexOf", "includes"],
    ["some", "every"],
    ["forEach", "map", "filter"],
    ["replace", "replaceAll"],
    ["parseInt", "parseFloat"],
    ["keys", "values"],
  ],
  print: "console.log",
  asks: /(^input|^prompt|\.question)$/,
  onlyGives:
    /(\.(to(Upper|Lower)Case|trim|replace(All)?|slice|concat|split|join|toFixed|toSorted)|^Number|^parse(Int|Float)|^Math\.[a-z]\w+)$/,
  self: "this",
  initialiser: dialect.initialiser,
  and: "&&",
  or: "||",
  truths: ["true", "false"],
  not: (condition) =>
    /^[\w.]+(\([^()]*\))?$/.test(condition) ? `!${condition}` : `!(${condition})`,
  elseIf: (gap) => `${gap.trim() === "" ? " " : gap}else if`,
  length: (sequence) => `${sequence}.length`,
  isEmpty: (sequence) => `${sequence}.length === 0`,
  copy: (list) => `[...${list}]`,
  conversions: (value) => [
    `Number(${value})`,
    `String(${value})`,
    `Math.floor(${value})`,
    `${value}.join("")`,
    `${value}.toLowerCase()`,
    `${value}.split(" ")`,
  ],
  conditional: (condition, statement) => `if (${condition}) ${statement}`,
  interpolate: (literal, start, end, expression) =>
    `\`${literal.slice(1, start)}\${${expression}}${literal.slice(end, -1)}\``,
  ownOperators: Object.values(OWN_OPERATORS),
  hasNoVariants: (node) =>
    node.operator === "*=" || (node.kind === "string" && isModuleOrAssertionMessage(node)),
};

function isModuleOrAssertionMessage(node: SyntaxNode): boolean {
  const { parent } = node;
  if (/^(require|import)$/.test(parent?.callee ?? "")) return true;
  if (parent?.kind === "other") return /^(export\s*[{*]|require\()/.test(parent.text);
  return (
    /^assert\b/.test(parent?.callee ?? "") &&
    (parent?.fields("argument") ?? []).slice(1).at(-1) === node
  );
}
