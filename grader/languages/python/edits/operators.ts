/** Mistakes that show in the source, and that TypeScript would not allow. */

import { inserting, replacing } from "../../../model/source/edit.js";
import { namesIn } from "../../../model/source/names.js";
import type { LanguageOperator, SyntaxNode } from "../../../model/source/syntax.js";

const IN_PLACE = "append|extend|insert|remove|sort|reverse|clear|add|update";
const BUILT_INS = /^(list|dict|set|tuple|str|int|sum|min|max|len|input|print|range|sorted|type)$/;

/** In the order in which they are tried. */
export const OWN_OPERATORS: Record<string, LanguageOperator> = {
  notInterpolated: (node) => {
    const name =
      node.kind === "string" ? /^["'].*?\{(\w+)[^{}]*\}/.exec(node.text)?.[1] : undefined;
    const isMentioned = name !== undefined && node.root.mentionsOf(name).length > 0;
    return isMentioned && node.role !== "object"
      ? node.suggest("not-interpolated", `f${node.text}`)
      : undefined;
  },

  /** These methods change their list and give `None`. */
  keepsNothing: (node, ownFunctions) => {
    const value = node.field("value");
    const [, list, method = ""] =
      new RegExp(`^(\\w+)\\.(${IN_PLACE})\\(`).exec(value?.kind === "call" ? value.text : "") ?? [];
    if (!value || list === undefined || (node.kind !== "assign" && node.kind !== "return"))
      return undefined;
    // The student's own `add`, or a module's, may well give a result.
    if (ownFunctions.includes(method) || !isVariable(list, node)) return undefined;
    const indent = node.file.text.slice(
      node.file.text.lastIndexOf("\n", node.start) + 1,
      node.start,
    );
    const rest = node.file.text.slice(node.start, value.start) + list;
    const kept =
      node.field("target")?.text === list ? [] : [inserting(node.end, `\n${indent}${rest}`)];
    const changes = [replacing({ start: node.start, end: value.start }, ""), ...kept];
    return { node, flaw: "keeps-nothing", name: method, changes };
  },

  alwaysTrueAssertion: (node) => {
    const [, inside] =
      /^assert\s*\((.*,.*)\)$/s.exec(node.kind === "assert" ? node.text : "") ?? [];
    const isPair =
      inside !== undefined && node.field("value")?.kind === "other" && node.children.length === 1;
    return isPair ? node.suggest("always-true-assertion", `assert ${inside}`) : undefined;
  },

  hidesBuiltIn: (node) => {
    if (node.role !== "target" || !BUILT_INS.test(node.text)) return undefined;
    const mentions = node.scope.mentionsOf(node.text);
    const asVariable = mentions.filter(({ role }) => role !== "callee");
    if (asVariable.length === mentions.length) return undefined;
    const changes = asVariable.map((each) => replacing(each, `my_${node.text}`));
    return { node, flaw: "hides-built-in", name: node.text, changes };
  },

  exitsToPrint: (node) => {
    const exitsWithText = (call: SyntaxNode): boolean =>
      call.callee === node.callee && call.field("argument")?.kind === "string";
    const callee = node.field("callee");
    if (!callee || !/^((sys\.)?exit|quit)$/.test(callee.text) || !exitsWithText(node))
      return undefined;
    // A program that does this once mostly does it everywhere.
    const all = node.root.descendants("call").filter(exitsWithText);
    const changes = all.map((call) => replacing(call.field("callee") as SyntaxNode, "print"));
    return [
      { node, flaw: "exits-to-print", name: callee.text, changes },
      callee.suggest("exits-to-print", "print", callee.text),
    ];
  },

  loopsOverNumber: (node) => {
    if (node.role !== "iterable") return undefined;
    const [, inside] = /^range\(len\((\w+)\)\)$/.exec(node.text) ?? [];
    const others = inside ? [inside] : /^len\(/.test(node.text) ? [`range(${node.text})`] : [];
    const ofName =
      node.kind === "name"
        ? [`range(len(${node.text}))`, `range(${node.text})`, `${node.text}[:]`]
        : [];
    return [...others, ...ofName].map((text) => node.suggest("value", text));
  },

  /** What `range` does with the arguments that it is not given. */
  rangeDefaults: (node) => {
    const [first, second, third] = node.fields("argument").map(({ text }) => text);
    if (node.callee !== "range" || first === undefined || third) return undefined;
    const lists = second ? [`${first}, ${second}, -1`] : [`1, ${first}`, `1, ${first} + 1`];
    return lists.map((list) => node.suggest("value", `range(${list})`));
  },

  sortsUpwards: (node) => {
    if (!/(^sorted|\.sort)$/.test(node.callee) || node.text.includes("reverse")) return undefined;
    const comma = node.text.endsWith("()") ? "" : ", ";
    return { node, flaw: "value", changes: [inserting(node.end - 1, `${comma}reverse=True`)] };
  },

  lacksSelf: (node) => {
    const isMethod = node.kind === "function" && node.parent?.parent?.kind === "class";
    const [name, first] = [node.field("name"), node.field("parameter")];
    if (!isMethod || !name || namesIn(first?.text ?? "")[0] === "self") return undefined;
    const opened = node.file.text.indexOf("(", name.end) + 1;
    const changes = [inserting(opened, first ? "self, " : "self")];
    return { node, flaw: "no-self", name: name.text, changes };
  },
};

function isVariable(name: string, within: SyntaxNode): boolean {
  return within.root
    .descendants()
    .some(
      ({ role, text }) => (role === "target" || role === "parameter") && namesIn(text)[0] === name,
    );
}
