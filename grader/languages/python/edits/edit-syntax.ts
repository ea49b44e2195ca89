import type { EditSyntax, SyntaxNode } from "../../../model/source/syntax.js";
import { mistakenOperators } from "../../mistaken-operators.js";
import { dialect } from "../dialect.js";
import { OWN_OPERATORS } from "./operators.js";

const COMPARISONS = ["<", "<=", ">", ">=", "==", "!="];

export const editSyntax: EditSyntax = {
  terminator: "",
  emptyStatement: "pass",
  comparisons: [...COMPARISONS, "is", "is not"],
  otherOperators: {
    ...mistakenOperators(COMPARISONS),
    is: ["==", "is not"],
    "is not": ["!=", "is"],
    in: ["not in"],
    "not in": ["in"],
    and: ["or"],
    or: ["and"],
    "/": ["//", "*", "%"],
    "//": ["/", "%"],
    "%": ["//"],
  },
  relatives: [
    ["append", "extend"],
    ["pop", "remove"],
    ["min", "max"],
    ["lower", "upper"],
    ["any", "all"],
    ["int", "float", "round"],
    ["list", "tuple", "set"],
    ["sort", "reverse"],
    ["keys", "values", "items"],
    ["floor", "ceil"],
    ["len"],
    ["range"],
    ["True", "False"],
  ],
  print: "print",
  asks: /^input$/,
  onlyGives:
    /(\.(upper|lower|title|strip|replace|split|join)|^(sorted|reversed|int|float|str|round|abs))$/,
  self: "self",
  initialiser: dialect.initialiser,
  and: "and",
  or: "or",
  truths: ["True", "False"],
  not: (condition) => (/ (and|or|if) /.test(condition) ? `not (${condition})` : `not ${condition}`),
  elseIf: (gap) => `${gap}elif`,
  length: (sequence) => `len(${sequence})`,
  isEmpty: (sequence) => `len(${sequence}) == 0`,
  copy: (list) => `list(${list})`,
  conversions: (value) => [
    `list(${value})`,
    `[${value}]`,
    `int(${value})`,
    `float(${value})`,
    `str(${value})`,
    `${value}[::-1]`,
    `"".join(${value})`,
    `${value}.lower()`,
    `${value}.split()`,
  ],
  conditional: (condition, statement, indent, step) =>
    `if ${condition}:\n${indent}${step}${statement}`,
  interpolate: (literal, start, end, expression) =>
    `${/^f/i.test(literal) ? "" : "f"}${literal.slice(0, start)}{${expression}}${literal.slice(end)}`,
  ownOperators: Object.values(OWN_OPERATORS),
  hasNoVariants: (node) => node.kind === "if" || givesFirstValue(node),
};

/** To leave it out would only crash. */
function givesFirstValue(node: SyntaxNode): boolean {
  const value = node.kind === "expression" ? node.field("value") : undefined;
  return value?.field("target")?.kind === "name" && /^=?$/.test(value?.operator ?? "");
}
