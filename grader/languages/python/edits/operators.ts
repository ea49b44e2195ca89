/** Mistakes that show in the source, and that TypeScript would not allow. */

import { namesIn } from "../../../model/source/names.js";
import type { LanguageOperator, SyntaxNode } from "../../../model/source/syntax.js";
import {
  calleeOf,
  descendants,
  field,
  fields,
  inserting,
  mentionsOf,
  replacing,
  rootOf,
  scopeOf,
  suggest,
} from "../../../model/source/syntax-nodes.js";

const IN_PLACE = "append|extend|insert|remove|sort|reverse|clear|add|update";
const BUILT_INS = /^(list|dict|set|tuple|str|int|sum|min|max|len|input|print|range|sorted|type)$/;

const notInterpolated: LanguageOperator = (node) => {
  const name = node.kind === "string" ? /^["'].*?\{(\w+)[^{}]*\}/.exec(node.text)?.[1] : undefined;
  const isMentioned = name !== undefined && mentionsOf(name, rootOf(node)).length > 0;
  return isMentioned && node.role !== "object"
    ? suggest(node, "not-interpolated", `f${node.text}`)
    : undefined;
};

/** These methods change their list and give `None`. */
const keepsNothing: LanguageOperator = (node, ownFunctions) => {
  const value = field(node, "value");
  const [, list, method = ""] =
    new RegExp(`^(\\w+)\\.(${IN_PLACE})\\(`).exec(value?.kind === "call" ? value.text : "") ?? [];
  if (!value || list === undefined || (node.kind !== "assign" && node.kind !== "return"))
    return undefined;
  // The student's own `add`, or a module's, may well give a result.
  if (ownFunctions.includes(method) || !isVariable(list, node)) return undefined;
  const indent = node.file.text.slice(node.file.text.lastIndexOf("\n", node.start) + 1, node.start);
  const rest = node.file.text.slice(node.start, value.start) + list;
  const kept =
    field(node, "target")?.text === list ? [] : [inserting(node.end, `\n${indent}${rest}`)];
  const changes = [replacing({ start: node.start, end: value.start }, ""), ...kept];
  return { node, flaw: "keeps-nothing", name: method, changes };
};

function isVariable(name: string, within: SyntaxNode): boolean {
  return descendants(rootOf(within)).some(
    ({ role, text }) => (role === "target" || role === "parameter") && namesIn(text)[0] === name,
  );
}

const alwaysTrueAssertion: LanguageOperator = (node) => {
  const [, inside] = /^assert\s*\((.*,.*)\)$/s.exec(node.kind === "assert" ? node.text : "") ?? [];
  const isPair =
    inside !== undefined && field(node, "value")?.kind === "other" && node.children.length === 1;
  return isPair ? suggest(node, "always-true-assertion", `assert ${inside}`) : undefined;
};

const hidesBuiltIn: LanguageOperator = (node) => {
  if (node.role !== "target" || !BUILT_INS.test(node.text)) return undefined;
  const mentions = mentionsOf(node.text, scopeOf(node));
  const asVariable = mentions.filter(({ role }) => role !== "callee");
  if (asVariable.length === mentions.length) return undefined;
  const changes = asVariable.map((each) => replacing(each, `my_${node.text}`));
  return { node, flaw: "hides-built-in", name: node.text, changes };
};

const exitsToPrint: LanguageOperator = (node) => {
  const exitsWithText = (call: SyntaxNode): boolean =>
    calleeOf(call) === calleeOf(node) && field(call, "argument")?.kind === "string";
  const callee = field(node, "callee");
  if (!callee || !/^((sys\.)?exit|quit)$/.test(callee.text) || !exitsWithText(node))
    return undefined;
  // A program that does this once mostly does it everywhere.
  const all = descendants(rootOf(node), "call").filter(exitsWithText);
  const changes = all.map((call) => replacing(field(call, "callee") as SyntaxNode, "print"));
  return [
    { node, flaw: "exits-to-print", name: callee.text, changes },
    suggest(callee, "exits-to-print", "print", callee.text),
  ];
};

const loopsOverNumber: LanguageOperator = (node) => {
  if (node.role !== "iterable") return undefined;
  const [, inside] = /^range\(len\((\w+)\)\)$/.exec(node.text) ?? [];
  const others = inside ? [inside] : /^len\(/.test(node.text) ? [`range(${node.text})`] : [];
  const ofName =
    node.kind === "name"
      ? [`range(len(${node.text}))`, `range(${node.text})`, `${node.text}[:]`]
      : [];
  return [...others, ...ofName].map((text) => suggest(node, "value", text));
};

/** What `range` does with the arguments that it is not given. */
const rangeDefaults: LanguageOperator = (node) => {
  const [first, second, third] = fields(node, "argument").map(({ text }) => text);
  if (calleeOf(node) !== "range" || first === undefined || third) return undefined;
  const lists = second ? [`${first}, ${second}, -1`] : [`1, ${first}`, `1, ${first} + 1`];
  return lists.map((list) => suggest(node, "value", `range(${list})`));
};

const sortsUpwards: LanguageOperator = (node) => {
  if (!/(^sorted|\.sort)$/.test(calleeOf(node)) || node.text.includes("reverse")) return undefined;
  const comma = node.text.endsWith("()") ? "" : ", ";
  return { node, flaw: "value", changes: [inserting(node.end - 1, `${comma}reverse=True`)] };
};

const lacksSelf: LanguageOperator = (node) => {
  const isMethod = node.kind === "function" && node.parent?.parent?.kind === "class";
  const [name, first] = [field(node, "name"), field(node, "parameter")];
  if (!isMethod || !name || namesIn(first?.text ?? "")[0] === "self") return undefined;
  const opened = node.file.text.indexOf("(", name.end) + 1;
  const changes = [inserting(opened, first ? "self, " : "self")];
  return { node, flaw: "no-self", name: name.text, changes };
};

export const OWN_OPERATORS: LanguageOperator[] = [
  notInterpolated,
  keepsNothing,
  alwaysTrueAssertion,
  hidesBuiltIn,
  exitsToPrint,
  loopsOverNumber,
  rangeDefaults,
  sortsUpwards,
  lacksSelf,
];
