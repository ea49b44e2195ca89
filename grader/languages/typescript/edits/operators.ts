/** Mistakes that show in the source, and that Python would not allow. */

import { namesIn } from "../../../model/source/names.js";
import type { LanguageOperator, SyntaxNode } from "../../../model/source/syntax.js";
import {
  calleeOf,
  descendants,
  enclosing,
  field,
  inserting,
  mentionsOf,
  operatorOf,
  replacing,
  scopeOf,
  sibling,
  suggest,
} from "../../../model/source/syntax-nodes.js";

const assignsInCondition: LanguageOperator = (node) => {
  const operator = field(node, "operator");
  if (node.kind !== "assign" || operator?.text !== "=") return undefined;
  const inCondition = (each: SyntaxNode): boolean =>
    each.role === "condition" ||
    (/^(&&|\|\|)$/.test(operatorOf(each.parent)) && inCondition(each.parent as SyntaxNode));
  return inCondition(node) ? suggest(operator, "assigns-in-condition", "===") : undefined;
};

const straySemicolon: LanguageOperator = (node) => {
  if (node.kind !== "empty" || node.role !== "body" || !node.parent) return undefined;
  // With the whole of what follows, so that no hook comes between the two.
  const next = sibling(node.parent, 1);
  if (!next) return undefined;
  const { start } = node.parent;
  const text = node.file.text.slice(start, node.start) + node.file.text.slice(node.end, next.end);
  return { node, flaw: "stray-semicolon", changes: [replacing({ start, end: next.end }, text)] };
};

const shadows: LanguageOperator = (node) => {
  const [keyword, variable] = node.kind === "declare" ? node.children : [];
  const name = field(variable, "target")?.text;
  if (!keyword || !name || node.parent?.kind !== "block" || !node.parent.parent) return undefined;
  const outer = declarerOf(name, node.parent.parent);
  if (!outer) return undefined;
  const end = field(variable, "value")?.start ?? keyword.end;
  const changes = [replacing({ start: keyword.start, end }, `${name} = `)];
  // A function's own variable may well share its name with one from outside it.
  const scope = outer.kind === "function" ? outer : enclosing(outer, "function");
  const flaw = scope === enclosing(node, "function") ? "shadows" : "shadows-outer";
  return { node, flaw, name, changes };
};

/** The nearest block or function, from this one outwards, that has a variable of that name. */
function declarerOf(name: string, outer: SyntaxNode | undefined): SyntaxNode | undefined {
  const isIt = (each: SyntaxNode): boolean =>
    (each.role === "parameter" && namesIn(each.text)[0] === name) ||
    (each.kind === "declare" && field(each.children[1], "target")?.text === name);
  return !outer || outer.children.some(isIt) ? outer : declarerOf(name, outer.parent);
}

const joinsWithCommas: LanguageOperator = (node) => {
  const [, list] = (node.kind === "call" && /^(.*)\.(join|toString)\(\)$/s.exec(node.text)) || [];
  return list === undefined
    ? undefined
    : suggest(node, "joins-with-commas", `${list}.join("")`, list);
};

const loopsOverIndexes: LanguageOperator = (node) => {
  const iterable = field(node, "iterable");
  const at = iterable && node.file.text.slice(node.start, iterable.start).search(/\b(in|of)\s*$/);
  if (!iterable || at === undefined || at < 0) return undefined;
  const isIn = node.text.startsWith("in", at);
  const name = namesIn(node.text.slice(0, at)).at(-1);
  const flaw = isIn && !node.text.includes(`[${name}]`) ? "loops-over-indexes" : "value";
  const keyword = { start: node.start + at, end: node.start + at + 2 };
  return { node, flaw, name, changes: [replacing(keyword, isIn ? "of" : "in")] };
};

const notAwaited: LanguageOperator = (node) => {
  const callee = calleeOf(node);
  const inAsync = /^(export\s+)?async\b/.test(enclosing(node, "function")?.text ?? "async");
  if (!callee || !inAsync || /^(await|return|member)$/.test(node.parent?.kind ?? ""))
    return undefined;
  const name = namesIn(callee).at(-1);
  const isAsync = new RegExp(`async\\s+(function\\s+)?${name}\\b|\\b${name}\\s*=\\s*async\\b`);
  const isPromised =
    isAsync.test(node.file.text) ||
    (/\.question$/.test(callee) && node.file.text.includes("readline/promises"));
  if (!isPromised || (!enclosing(node, "function") && node.parent?.kind === "expression"))
    return undefined;
  return suggest(node, "not-awaited", `await ${node.text}`, callee);
};

const notInterpolated: LanguageOperator = (node) =>
  node.kind === "string" && /^["'].*\$\{.+\}/.test(node.text)
    ? suggest(node, "not-interpolated", `\`${node.text.slice(1, -1)}\``)
    : undefined;

const keepsNothing: LanguageOperator = (node, ownFunctions) => {
  const pattern = /^(\w+)\s*=\s*(\1\.(push|unshift|forEach)\(.*\))$/s;
  const [, list, call, method = ""] = (node.kind === "assign" && pattern.exec(node.text)) || [];
  return call === undefined || ownFunctions.includes(method)
    ? undefined
    : suggest(node, "keeps-nothing", call, list);
};

const sortsAsText: LanguageOperator = (node) =>
  node.kind === "call" && node.text.endsWith(".sort()")
    ? suggest(node, "value", `${node.text.slice(0, -1)}(a, b) => a - b)`)
    : undefined;

const splitsNowhere: LanguageOperator = (node) =>
  node.kind === "call" && /\.split\((""|'')?\)$/.test(node.text)
    ? suggest(node, "value", `${calleeOf(node)}(" ")`)
    : undefined;

const dotForKey: LanguageOperator = (node) => {
  const [object, key] = [field(node, "object"), field(node, "property")];
  if (object?.kind !== "name" || !key) return undefined;
  const names = descendants(scopeOf(node), "name", "member");
  const isVariable = names.some(({ kind, text }) => kind === "name" && text === key.text);
  const same = names.filter(({ text }) => text === node.text);
  if (!isVariable || same[0] !== node) return undefined;
  const changes = same.map((each) => replacing(each, `${object.text}[${key.text}]`));
  return { node, flaw: "value", changes };
};

/** A count under a new key starts as `undefined`. */
const countsFromNothing: LanguageOperator = (node) => {
  const { parent } = node;
  if (node.kind !== "index" || !parent) return undefined;
  const [operator, start] = [operatorOf(parent), `(${node.text} ?? 0)`];
  if (operator === "+" && node.role === "left") return suggest(node, "value", start);
  const added = operator === "+=" ? field(parent, "value")?.text : parent.kind === "step" && "1";
  return added && node.role === "target"
    ? suggest(parent, "value", `${node.text} = ${start} + ${added}`)
    : undefined;
};

const chainsComparisons: LanguageOperator = (node) => {
  const isOrdering = (each?: SyntaxNode): boolean => /^[<>]=?$/.test(operatorOf(each));
  const first = field(node, "left");
  const middle = field(first, "right");
  if (!first || !middle || !isOrdering(node) || !isOrdering(first)) return undefined;
  const changes = [inserting(first.end, ` && ${middle.text}`)];
  return { node, flaw: "chained-comparison", changes };
};

const fallsThrough: LanguageOperator = (node) => {
  const isClause = /^case\b/.test(node.text) && node !== node.parent?.children.at(-1);
  const last = isClause && node.kind === "other" ? node.children.slice(1).at(-1) : undefined;
  if (!last || last.kind === "jump" || last.kind === "return") return undefined;
  const ending = /[;}]$/.test(last.text) ? " break;" : "; break;";
  return { node: last, flaw: "runs-on", changes: [inserting(last.end, ending)] };
};

const startsUndefined: LanguageOperator = (node) => {
  const isBare = node.parent?.kind === "declare" && node.kind === "assign" && !field(node, "value");
  const name = field(node, "target")?.text;
  if (!isBare || node.parent?.parent?.kind === "for") return undefined;
  return ["0", '""', "[]"].map((value) =>
    suggest(node, "no-first-value", `${node.text} = ${value}`, name),
  );
};

const changesConstant: LanguageOperator = (node) => {
  const [keyword, variable] = node.kind === "declare" ? node.children : [];
  const declared = field(variable, "target");
  if (!keyword?.text.startsWith("const") || !declared || !node.parent) return undefined;
  const isChanged = mentionsOf(declared.text, node.parent).some(
    ({ role, parent }) => role === "target" && parent?.parent?.kind !== "declare",
  );
  return isChanged ? suggest(keyword, "changes-constant", "let ", declared.text) : undefined;
};

/** There is no operator for a division that drops the remainder. */
const keepsFraction: LanguageOperator = (node) =>
  operatorOf(node) === "/" && node.role !== "argument"
    ? suggest(node, "value", `Math.floor(${node.text})`)
    : undefined;

export const OWN_OPERATORS: LanguageOperator[] = [
  assignsInCondition,
  straySemicolon,
  shadows,
  loopsOverIndexes,
  joinsWithCommas,
  notAwaited,
  notInterpolated,
  keepsNothing,
  sortsAsText,
  splitsNowhere,
  dotForKey,
  countsFromNothing,
  chainsComparisons,
  fallsThrough,
  startsUndefined,
  changesConstant,
  keepsFraction,
];
