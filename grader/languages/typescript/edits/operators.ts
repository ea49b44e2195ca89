/** Mistakes that show in the source, and that Python would not allow. */

import { inserting, replacing } from "../../../model/source/edit.js";
import { namesIn } from "../../../model/source/names.js";
import type { LanguageOperator, SyntaxNode } from "../../../model/source/syntax.js";

/** In the order in which they are tried. */
export const OWN_OPERATORS: Record<string, LanguageOperator> = {
  assignsInCondition: (node) => {
    const operator = node.field("operator");
    if (node.kind !== "assign" || operator?.text !== "=") return undefined;
    const inCondition = (each: SyntaxNode): boolean =>
      each.role === "condition" ||
      (/^(&&|\|\|)$/.test(each.parent?.operator ?? "") && inCondition(each.parent as SyntaxNode));
    return inCondition(node) ? operator.suggest("assigns-in-condition", "===") : undefined;
  },

  straySemicolon: (node) => {
    if (node.kind !== "empty" || node.role !== "body" || !node.parent) return undefined;
    // With the whole of what follows, so that no hook comes between the two.
    const next = node.parent.sibling(1);
    if (!next) return undefined;
    const { start } = node.parent;
    const text = node.file.text.slice(start, node.start) + node.file.text.slice(node.end, next.end);
    return { node, flaw: "stray-semicolon", changes: [replacing({ start, end: next.end }, text)] };
  },

  shadows: (node) => {
    const [keyword, variable] = node.kind === "declare" ? node.children : [];
    const name = variable?.field("target")?.text;
    if (!keyword || !name || node.parent?.kind !== "block" || !node.parent.parent) return undefined;
    const outer = declarerOf(name, node.parent.parent);
    if (!outer) return undefined;
    const end = variable?.field("value")?.start ?? keyword.end;
    const changes = [replacing({ start: keyword.start, end }, `${name} = `)];
    // A function's own variable may well share its name with one from outside it.
    const scope = outer.kind === "function" ? outer : outer.enclosing("function");
    const flaw = scope === node.enclosing("function") ? "shadows" : "shadows-outer";
    return { node, flaw, name, changes };
  },

  loopsOverIndexes: (node) => {
    const iterable = node.field("iterable");
    const at = iterable && node.file.text.slice(node.start, iterable.start).search(/\b(in|of)\s*$/);
    if (!iterable || at === undefined || at < 0) return undefined;
    const isIn = node.text.startsWith("in", at);
    const name = namesIn(node.text.slice(0, at)).at(-1);
    const flaw = isIn && !node.text.includes(`[${name}]`) ? "loops-over-indexes" : "value";
    const keyword = { start: node.start + at, end: node.start + at + 2 };
    return { node, flaw, name, changes: [replacing(keyword, isIn ? "of" : "in")] };
  },

  joinsWithCommas: (node) => {
    const [, list] = (node.kind === "call" && /^(.*)\.(join|toString)\(\)$/s.exec(node.text)) || [];
    return list === undefined
      ? undefined
      : node.suggest("joins-with-commas", `${list}.join("")`, list);
  },

  notAwaited: (node) => {
    const callee = node.callee;
    const inAsync = /^(export\s+)?async\b/.test(node.enclosing("function")?.text ?? "async");
    if (!callee || !inAsync || /^(await|return|member)$/.test(node.parent?.kind ?? ""))
      return undefined;
    const name = namesIn(callee).at(-1);
    const isAsync = new RegExp(`async\\s+(function\\s+)?${name}\\b|\\b${name}\\s*=\\s*async\\b`);
    const isPromised =
      isAsync.test(node.file.text) ||
      (/\.question$/.test(callee) && node.file.text.includes("readline/promises"));
    if (!isPromised || (!node.enclosing("function") && node.parent?.kind === "expression"))
      return undefined;
    return node.suggest("not-awaited", `await ${node.text}`, callee);
  },

  notInterpolated: (node) =>
    node.kind === "string" && /^["'].*\$\{.+\}/.test(node.text)
      ? node.suggest("not-interpolated", `\`${node.text.slice(1, -1)}\``)
      : undefined,

  keepsNothing: (node, ownFunctions) => {
    const pattern = /^(\w+)\s*=\s*(\1\.(push|unshift|forEach)\(.*\))$/s;
    const [, list, call, method = ""] = (node.kind === "assign" && pattern.exec(node.text)) || [];
    return call === undefined || ownFunctions.includes(method)
      ? undefined
      : node.suggest("keeps-nothing", call, list);
  },

  sortsAsText: (node) =>
    node.kind === "call" && node.text.endsWith(".sort()")
      ? node.suggest("value", `${node.text.slice(0, -1)}(a, b) => a - b)`)
      : undefined,

  splitsNowhere: (node) =>
    node.kind === "call" && /\.split\((""|'')?\)$/.test(node.text)
      ? node.suggest("value", `${node.callee}(" ")`)
      : undefined,

  dotForKey: (node) => {
    const [object, key] = [node.field("object"), node.field("property")];
    if (object?.kind !== "name" || !key) return undefined;
    const names = node.scope.descendants("name", "member");
    const isVariable = names.some(({ kind, text }) => kind === "name" && text === key.text);
    const same = names.filter(({ text }) => text === node.text);
    if (!isVariable || same[0] !== node) return undefined;
    const changes = same.map((each) => replacing(each, `${object.text}[${key.text}]`));
    return { node, flaw: "value", changes };
  },

  /** A count under a new key starts as `undefined`. */
  countsFromNothing: (node) => {
    const { parent } = node;
    if (node.kind !== "index" || !parent) return undefined;
    const [operator, start] = [parent.operator, `(${node.text} ?? 0)`];
    if (operator === "+" && node.role === "left") return node.suggest("value", start);
    const added = operator === "+=" ? parent.field("value")?.text : parent.kind === "step" && "1";
    return added && node.role === "target"
      ? parent.suggest("value", `${node.text} = ${start} + ${added}`)
      : undefined;
  },

  chainsComparisons: (node) => {
    const isOrdering = (each?: SyntaxNode): boolean => /^[<>]=?$/.test(each?.operator ?? "");
    const first = node.field("left");
    const middle = first?.field("right");
    if (!first || !middle || !isOrdering(node) || !isOrdering(first)) return undefined;
    const changes = [inserting(first.end, ` && ${middle.text}`)];
    return { node, flaw: "chained-comparison", changes };
  },

  fallsThrough: (node) => {
    const isClause = /^case\b/.test(node.text) && node !== node.parent?.children.at(-1);
    const last = isClause && node.kind === "other" ? node.children.slice(1).at(-1) : undefined;
    if (!last || last.kind === "jump" || last.kind === "return") return undefined;
    const ending = /[;}]$/.test(last.text) ? " break;" : "; break;";
    return { node: last, flaw: "runs-on", changes: [inserting(last.end, ending)] };
  },

  startsUndefined: (node) => {
    const isBare =
      node.parent?.kind === "declare" && node.kind === "assign" && !node.field("value");
    const name = node.field("target")?.text;
    if (!isBare || node.parent?.parent?.kind === "for") return undefined;
    return ["0", '""', "[]"].map((value) =>
      node.suggest("no-first-value", `${node.text} = ${value}`, name),
    );
  },

  changesConstant: (node) => {
    const [keyword, variable] = node.kind === "declare" ? node.children : [];
    const declared = variable?.field("target");
    if (!keyword?.text.startsWith("const") || !declared || !node.parent) return undefined;
    const isChanged = node.parent
      .mentionsOf(declared.text)
      .some(({ role, parent }) => role === "target" && parent?.parent?.kind !== "declare");
    return isChanged ? keyword.suggest("changes-constant", "let ", declared.text) : undefined;
  },

  /** There is no operator for a division that drops the remainder. */
  keepsFraction: (node) =>
    node.operator === "/" && node.role !== "argument"
      ? node.suggest("value", `Math.floor(${node.text})`)
      : undefined,
};

/** The nearest block or function, from this one outwards, that has a variable of that name. */
function declarerOf(name: string, outer: SyntaxNode | undefined): SyntaxNode | undefined {
  const isIt = (each: SyntaxNode): boolean =>
    (each.role === "parameter" && namesIn(each.text)[0] === name) ||
    (each.kind === "declare" && each.children[1]?.field("target")?.text === name);
  return !outer || outer.children.some(isIt) ? outer : declarerOf(name, outer.parent);
}
