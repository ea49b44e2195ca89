import type { EditSyntax } from "../../../model/source/edit-syntax.js";
import type { SyntaxNode } from "../../../model/source/syntax.js";
import { USUAL_FAMILIES, USUAL_OPERATIONS } from "../../usual-spellings.js";
import { dialect } from "../dialect.js";
import { PITFALLS } from "./pitfalls.js";

export const editSyntax: EditSyntax = {
  operations: {
    ...USUAL_OPERATIONS,
    divideDown: "Math.floor($1 / $2)",
    divideUp: "Math.ceil($1 / $2)",
    larger: "Math.max($1, $2)",
    smaller: "Math.min($1, $2)",
    roundTo: "Number($1.toFixed($2))",
    absolute: "Math.abs($1)",
    round: "Math.round($1)",
    floor: "Math.floor($1)",
    ceiling: "Math.ceil($1)",
    root: "Math.sqrt($1)",
    equal: ["$1 === $2", "$1 == $2"],
    unequal: ["$1 !== $2", "$1 != $2"],
    within: "$2.includes($1)",
    notWithin: "!$2.includes($1)",
    isEmpty: "$1.length === 0",
    isFilled: "$1.length > 0",
    divides: "$1 % $2 === 0",
    and: "$1 && $2",
    or: "$1 || $2",
    not: "!$1",
    length: ["$1.length", "$1.size"],
    last: "$1[$1.length - 1]",
    itemOrZero: "$1[$2] ?? 0",
    from: "$1.slice($2)",
    upTo: "$1.slice(0, $2)",
    position: "$1.indexOf($2)",
    largest: "Math.max(...$1)",
    smallest: "Math.min(...$1)",
    distinct: "[...new Set($1)]",
    sorted: "[...$1].sort((a, b) => a - b)",
    reversed: "[...$1].reverse()",
    backwards: '[...$1].reverse().join("")',
    values: "Object.values($1)",
    entries: "Object.entries($1)",
    toList: "[...$1]",
    toText: ["String($1)", "$1.toString()"],
    toNumber: ["Number($1)", "parseFloat($1)"],
    lower: "$1.toLowerCase()",
    upper: "$1.toUpperCase()",
    trimmed: "$1.trim()",
    words: '$1.split(" ")',
    joined: '$1.join("")',
  },
  listChanges: ["$1.push($2)", "$1.unshift($2)", "$1.reverse()", "$1.shift()"],
  families: [
    ...USUAL_FAMILIES,
    ["<", "<=", "===", ">=", ">", "!=="],
    ["===", "!==", "==", "!="],
    ["<", "<=", "==", ">=", ">", "!="],
    ["&&", "||"],
    ["length", "size"],
    ["push", "unshift"],
    ["pop", "shift"],
    ["slice", "splice", "substring"],
    ["toLowerCase", "toUpperCase"],
    ["indexOf", "lastIndexOf", "includes"],
    ["startsWith", "endsWith"],
    ["some", "every"],
    ["forEach", "map", "filter", "find"],
    ["replace", "replaceAll"],
    ["parseInt", "parseFloat"],
    ["keys", "values", "entries"],
    ["toString", "join"],
  ],
  keywords: [
    ["if", "while"],
    ["else", ""],
    ["break", "continue"],
    ["const", "let"],
    ["in", "of"],
    ["++", "--"],
  ],
  optionalArguments: {
    split: ['" "', '""', '","'],
    join: ['""', '" "', '", "'],
    sort: ["(a, b) => a - b", "(a, b) => b - a"],
    splice: ["1"],
    reduce: ["0"],
  },
  terminator: ";",
  emptyStatement: "",
  declaration: "let ",
  print: "console.log",
  asks: /(^input|^prompt|\.question)$/,
  onlyGives:
    /(\.(to(Upper|Lower)Case|trim|replace(All)?|slice|concat|split|join|toFixed|toSorted)|^Number|^parse(Int|Float)|^Math\.[a-z]\w+)$/,
  self: "this",
  maths: { name: "Math" },
  initialiser: dialect.initialiser,
  and: "&&",
  or: "||",
  truths: ["true", "false"],
  nothings: ["null", "undefined"],
  elseIf: (gap) => `${gap.trim() === "" ? " " : gap}else if`,
  branch: (condition, lines, step) =>
    `${condition ? `if (${condition})` : " else"} {${`\n${lines}`.replaceAll("\n", `\n${step}`)}\n}`,
  interpolate: (literal, start, end, expression) =>
    `\`${literal.slice(1, start)}\${${expression}}${literal.slice(end, -1)}\``,
  pitfalls: Object.values(PITFALLS),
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
