/** Mistakes that show in the source, and that Python would not allow. */

import { namesIn } from "../../../model/source/names.js";
import type { Suggestion, SyntaxNode } from "../../../model/source/syntax.js";
import {
  allIn,
  holder,
  inserting,
  instead,
  part,
  replacing,
  rootOf,
} from "../../../model/source/syntax-nodes.js";

type Finder = (node: SyntaxNode, ownFunctions: string[]) => Suggestion | Suggestion[] | undefined;

const assignsInCondition: Finder = (node) => {
  const operator = part(node, "operator");
  if (node.kind !== "assign" || operator?.text !== "=") return undefined;
  const inCondition = (each: SyntaxNode): boolean =>
    each.role === "condition" ||
    (/^(&&|\|\|)$/.test(part(each.parent, "operator")?.text ?? "") &&
      inCondition(each.parent as SyntaxNode));
  return inCondition(node) ? instead(operator, "assigns-in-condition", "===") : undefined;
};

const straySemicolon: Finder = (node) => {
  if (node.kind !== "empty" || node.role !== "body" || !node.parent) return undefined;
  // With the whole of what follows, so that no hook comes between the two.
  const siblings = node.parent.parent?.children ?? [];
  const next = siblings[siblings.indexOf(node.parent) + 1];
  if (!next) return undefined;
  const { start } = node.parent;
  const text = node.file.text.slice(start, node.start) + node.file.text.slice(node.end, next.end);
  return { node, flaw: "stray-semicolon", changes: [replacing({ start, end: next.end }, text)] };
};

const shadows: Finder = (node) => {
  const [keyword, variable] = node.kind === "declare" ? node.children : [];
  const name = part(variable, "target")?.text;
  if (!keyword || !name || node.parent?.kind !== "block" || !node.parent.parent) return undefined;
  const outer = declarerOf(name, node.parent.parent);
  if (!outer) return undefined;
  const changes = [
    replacing(
      { start: keyword.start, end: part(variable, "value")?.start ?? keyword.end },
      `${name} = `,
    ),
  ];
  // A function's own variable may well share its name with one from outside it.
  const scope = outer.kind === "function" ? outer : holder(outer, "function");
  const flaw = scope === holder(node, "function") ? "shadows" : "shadows-outer";
  return { node, flaw, name, changes };
};

/** The nearest block or function, from this one outwards, that has a variable of that name. */
function declarerOf(name: string, outer: SyntaxNode | undefined): SyntaxNode | undefined {
  const isIt = (each: SyntaxNode): boolean =>
    (each.role === "parameter" && namesIn(each.text)[0] === name) ||
    (each.kind === "declare" && part(each.children[1], "target")?.text === name);
  return !outer || outer.children.some(isIt) ? outer : declarerOf(name, outer.parent);
}

const joinsWithCommas: Finder = (node) => {
  const [, list] = (node.kind === "call" && /^(.*)\.(join|toString)\(\)$/s.exec(node.text)) || [];
  return list === undefined
    ? undefined
    : instead(node, "joins-with-commas", `${list}.join("")`, list);
};

const loopsOverIndexes: Finder = (node) => {
  const iterable = part(node, "iterable");
  const at = iterable && node.file.text.slice(node.start, iterable.start).search(/\b(in|of)\s*$/);
  if (!iterable || at === undefined || at < 0) return undefined;
  const isIn = node.text.startsWith("in", at);
  const name = namesIn(node.text.slice(0, at)).at(-1);
  const flaw = isIn && !node.text.includes(`[${name}]`) ? "loops-over-indexes" : "value";
  return {
    node,
    flaw,
    name,
    changes: [replacing({ start: node.start + at, end: node.start + at + 2 }, isIn ? "of" : "in")],
  };
};

const notAwaited: Finder = (node) => {
  const callee = part(node, "callee")?.text;
  const inAsync = /^(export\s+)?async\b/.test(holder(node, "function")?.text ?? "async");
  if (!callee || !inAsync || /^(await|return|member)$/.test(node.parent?.kind ?? ""))
    return undefined;
  const isAsync = new RegExp(
    `async\\s+(function\\s+)?${namesIn(callee).at(-1)}\\b|\\b${namesIn(callee).at(-1)}\\s*=\\s*async\\b`,
  );
  const isPromised =
    isAsync.test(node.file.text) ||
    (/\.question$/.test(callee) && node.file.text.includes("readline/promises"));
  if (!isPromised || (!holder(node, "function") && node.parent?.kind === "expression"))
    return undefined;
  return instead(node, "not-awaited", `await ${node.text}`, callee);
};

const notInterpolated: Finder = (node) =>
  node.kind === "string" && /^["'].*\$\{.+\}/.test(node.text)
    ? instead(node, "not-interpolated", `\`${node.text.slice(1, -1)}\``)
    : undefined;

const keepsNothing: Finder = (node, ownFunctions) => {
  const [, list, call, method = ""] =
    /^(\w+)\s*=\s*(\1\.(push|unshift|forEach)\(.*\))$/s.exec(
      node.kind === "assign" ? node.text : "",
    ) ?? [];
  return call === undefined || ownFunctions.includes(method)
    ? undefined
    : instead(node, "keeps-nothing", call, list);
};

const sortsAsText: Finder = (node) =>
  node.kind === "call" && node.text.endsWith(".sort()")
    ? instead(node, "value", `${node.text.slice(0, -1)}(a, b) => a - b)`)
    : undefined;

const splitsNowhere: Finder = (node) =>
  node.kind === "call" && /\.split\((""|'')?\)$/.test(node.text)
    ? instead(node, "value", `${part(node, "callee")?.text}(" ")`)
    : undefined;

const dotForKey: Finder = (node) => {
  const [object, key] = [part(node, "object"), part(node, "property")];
  if (object?.kind !== "name" || !key) return undefined;
  const names = allIn(holder(node, "function") ?? rootOf(node), "name", "member");
  const isVariable = names.some(({ kind, text }) => kind === "name" && text === key.text);
  const same = names.filter(({ text }) => text === node.text);
  if (!isVariable || same[0] !== node) return undefined;
  const changes = same.map((each) => replacing(each, `${object.text}[${key.text}]`));
  return { node, flaw: "value", changes };
};

/** A count under a new key starts as `undefined`. */
const countsFromNothing: Finder = (node) => {
  const { parent } = node;
  if (node.kind !== "index" || !parent) return undefined;
  const [operator, start] = [part(parent, "operator")?.text, `(${node.text} ?? 0)`];
  if (operator === "+" && node.role === "left") return instead(node, "value", start);
  const added = operator === "+=" ? part(parent, "value")?.text : parent.kind === "step" && "1";
  return added && node.role === "target"
    ? instead(parent, "value", `${node.text} = ${start} + ${added}`)
    : undefined;
};

const chainsComparisons: Finder = (node) => {
  const isOrdering = (each?: SyntaxNode): boolean =>
    /^[<>]=?$/.test(part(each, "operator")?.text ?? "");
  const first = part(node, "left");
  const middle = part(first, "right");
  if (!first || !middle || !isOrdering(node) || !isOrdering(first)) return undefined;
  return {
    node,
    flaw: "chained-comparison",
    changes: [inserting(first.end, ` && ${middle.text}`)],
  };
};

const fallsThrough: Finder = (node) => {
  const isClause = /^case\b/.test(node.text) && node !== node.parent?.children.at(-1);
  const last = isClause && node.kind === "other" ? node.children.slice(1).at(-1) : undefined;
  if (!last || last.kind === "jump" || last.kind === "return") return undefined;
  const ending = /[;}]$/.test(last.text) ? " break;" : "; break;";
  return { node: last, flaw: "runs-on", changes: [inserting(last.end, ending)] };
};

const startsUndefined: Finder = (node) => {
  const isBare = node.parent?.kind === "declare" && node.kind === "assign" && !part(node, "value");
  const name = part(node, "target")?.text;
  if (!isBare || node.parent?.parent?.kind === "for") return undefined;
  return ["0", '""', "[]"].map((value) =>
    instead(node, "no-first-value", `${node.text} = ${value}`, name),
  );
};

const changesConstant: Finder = (node) => {
  const [keyword, variable] = node.kind === "declare" ? node.children : [];
  const declared = part(variable, "target");
  if (!keyword?.text.startsWith("const") || !declared || !node.parent) return undefined;
  const isChanged = allIn(node.parent, "name").some(
    ({ role, text, parent }) =>
      role === "target" && text === declared.text && parent?.parent?.kind !== "declare",
  );
  return isChanged ? instead(keyword, "changes-constant", "let ", declared.text) : undefined;
};

/** There is no operator for a division that drops the remainder. */
const keepsFraction: Finder = (node) =>
  part(node, "operator")?.text === "/" && node.role !== "argument"
    ? instead(node, "value", `Math.floor(${node.text})`)
    : undefined;

export const SLIPS: Finder[] = [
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
