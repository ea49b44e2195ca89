/** Mistakes that show in the source, and that Python would not allow. */

import { inserting, replacing } from "../../../model/source/edit.js";
import type { PitfallFinder } from "../../../model/source/edit-syntax.js";
import { namesIn } from "../../../model/source/names.js";
import type { SyntaxNode } from "../../../model/source/syntax.js";

export const PITFALLS: Record<string, PitfallFinder> = {
  assignsInCondition: (node) => {
    const operator = node.kind === "assign" ? node.field("operator") : undefined;
    const inCondition = (each: SyntaxNode): boolean =>
      each.role === "condition" ||
      (/^(&&|\|\|)$/.test(each.parent?.operator ?? "") && inCondition(each.parent as SyntaxNode));
    return operator?.text === "=" && inCondition(node)
      ? { node, flaw: "assigns-in-condition", changes: [replacing(operator, "===")] }
      : undefined;
  },

  straySemicolon: (node) => {
    const next = node.kind === "empty" && node.role === "body" && node.parent?.sibling(1);
    if (!next || !node.parent) return undefined;
    // With the whole of what follows, so that no hook comes between the two.
    const { start } = node.parent;
    const text = node.file.text.slice(start, node.start) + node.file.text.slice(node.end, next.end);
    return { node, flaw: "stray-semicolon", changes: [replacing({ start, end: next.end }, text)] };
  },

  shadows: (node) => {
    const name = node.kind === "declare" ? node.children[1]?.field("target")?.text : undefined;
    const outer = name && node.parent?.kind === "block" && declarerOf(name, node.parent.parent);
    if (!outer) return undefined;
    // A function's own variable may well share its name with one from outside it.
    const scope = outer.kind === "function" ? outer : outer.enclosing("function");
    return { node, flaw: scope === node.enclosing("function") ? "shadows" : "shadows-outer", name };
  },

  loopsOverIndexes: (node) => {
    const name = node.kind === "for" && /^for\s*\(\s*\w+\s+(\w+)\s+in\b/.exec(node.text)?.[1];
    return name && !node.text.includes(`[${name}]`)
      ? { node, flaw: "loops-over-indexes", name }
      : undefined;
  },

  notAwaited: (node) => {
    const { callee } = node;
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
    return { node, flaw: "not-awaited", name: callee, changes: [inserting(node.start, "await ")] };
  },

  notInterpolated: (node) => {
    if (node.kind !== "string" || !/^["'].*\$\{.+\}/.test(node.text)) return undefined;
    const changes = [replacing(node, `\`${node.text.slice(1, -1)}\``)];
    return { node, flaw: "not-interpolated", changes };
  },

  keepsNothing: (node, ownFunctions) => {
    const pattern = /^(\w+)\s*=\s*\1\.(push|unshift|forEach)\(/;
    const method = node.kind === "assign" && pattern.exec(node.text)?.[2];
    return method && !ownFunctions.includes(method)
      ? { node, flaw: "keeps-nothing", name: method }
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
};

/** The nearest block or function, from this one outwards, that has a variable of that name. */
function declarerOf(name: string, outer: SyntaxNode | undefined): SyntaxNode | undefined {
  const isIt = (each: SyntaxNode): boolean =>
    (each.role === "parameter" && namesIn(each.text)[0] === name) ||
    (each.kind === "declare" && each.children[1]?.field("target")?.text === name);
  return !outer || outer.children.some(isIt) ? outer : declarerOf(name, outer.parent);
}
