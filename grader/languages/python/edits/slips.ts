/** Mistakes that show in the source, and that TypeScript would not allow. */

import { namesIn } from "../../../model/source/names.js";
import type { Suggestion, SyntaxNode } from "../../../model/source/syntax.js";
import {
  allIn,
  holder,
  inserting,
  instead,
  part,
  parts,
  replacing,
  rootOf,
} from "../../../model/source/syntax-nodes.js";

type Finder = (node: SyntaxNode, ownFunctions: string[]) => Suggestion | Suggestion[] | undefined;

const IN_PLACE = "append|extend|insert|remove|sort|reverse|clear|add|update";
const BUILT_INS = /^(list|dict|set|tuple|str|int|sum|min|max|len|input|print|range|sorted|type)$/;

const notInterpolated: Finder = (node) => {
  const name = node.kind === "string" ? /^["'].*?\{(\w+)[^{}]*\}/.exec(node.text)?.[1] : undefined;
  const isMentioned =
    name !== undefined && allIn(rootOf(node), "name").some(({ text }) => text === name);
  return isMentioned && node.role !== "object"
    ? instead(node, "not-interpolated", `f${node.text}`)
    : undefined;
};

/** These methods change their list and give `None`. */
const keepsNothing: Finder = (node, ownFunctions) => {
  const value = part(node, "value");
  const [, list, method = ""] =
    new RegExp(`^(\\w+)\\.(${IN_PLACE})\\(`).exec(value?.kind === "call" ? value.text : "") ?? [];
  if (!value || list === undefined || (node.kind !== "assign" && node.kind !== "return"))
    return undefined;
  // The student's own `add`, or a module's, may well give a result.
  if (ownFunctions.includes(method) || !isVariable(list, node)) return undefined;
  const indent = node.file.text.slice(node.file.text.lastIndexOf("\n", node.start) + 1, node.start);
  const rest = node.file.text.slice(node.start, value.start) + list;
  const kept =
    part(node, "target")?.text === list ? [] : [inserting(node.end, `\n${indent}${rest}`)];
  return {
    node,
    flaw: "keeps-nothing",
    name: method,
    changes: [replacing({ start: node.start, end: value.start }, ""), ...kept],
  };
};

function isVariable(name: string, within: SyntaxNode): boolean {
  return allIn(rootOf(within)).some(
    ({ role, text }) => (role === "target" || role === "parameter") && namesIn(text)[0] === name,
  );
}

const alwaysTrueAssertion: Finder = (node) => {
  const [, inside] = /^assert\s*\((.*,.*)\)$/s.exec(node.kind === "assert" ? node.text : "") ?? [];
  const isPair =
    inside !== undefined && part(node, "value")?.kind === "other" && node.children.length === 1;
  return isPair ? instead(node, "always-true-assertion", `assert ${inside}`) : undefined;
};

const hidesBuiltIn: Finder = (node) => {
  if (node.role !== "target" || !BUILT_INS.test(node.text)) return undefined;
  const mentions = allIn(holder(node, "function") ?? rootOf(node), "name").filter(
    ({ text }) => text === node.text,
  );
  const asVariable = mentions.filter(({ role }) => role !== "callee");
  if (asVariable.length === mentions.length) return undefined;
  const changes = asVariable.map((each) => replacing(each, `my_${node.text}`));
  return { node, flaw: "hides-built-in", name: node.text, changes };
};

const exitsToPrint: Finder = (node) => {
  const callee = part(node, "callee");
  if (
    !callee ||
    !/^((sys\.)?exit|quit)$/.test(callee.text) ||
    part(node, "argument")?.kind !== "string"
  )
    return undefined;
  // A program that does this once mostly does it everywhere.
  const all = allIn(rootOf(node), "call").filter(
    (call) =>
      part(call, "callee")?.text === callee.text && part(call, "argument")?.kind === "string",
  );
  const changes = all.map((call) => replacing(part(call, "callee") as SyntaxNode, "print"));
  return [
    { node, flaw: "exits-to-print", name: callee.text, changes },
    instead(callee, "exits-to-print", "print", callee.text),
  ];
};

const loopsOverNumber: Finder = (node) => {
  if (node.role !== "iterable") return undefined;
  const [, inside] = /^range\(len\((\w+)\)\)$/.exec(node.text) ?? [];
  const others = inside ? [inside] : /^len\(/.test(node.text) ? [`range(${node.text})`] : [];
  const ofName =
    node.kind === "name"
      ? [`range(len(${node.text}))`, `range(${node.text})`, `${node.text}[:]`]
      : [];
  return [...others, ...ofName].map((text) => instead(node, "value", text));
};

/** What `range` does with the arguments that it is not given. */
const rangeDefaults: Finder = (node) => {
  const [first, second, third] = parts(node, "argument").map(({ text }) => text);
  if (part(node, "callee")?.text !== "range" || first === undefined || third) return undefined;
  const lists = second ? [`${first}, ${second}, -1`] : [`1, ${first}`, `1, ${first} + 1`];
  return lists.map((list) => instead(node, "value", `range(${list})`));
};

const sortsUpwards: Finder = (node) =>
  node.kind === "call" &&
  /(^sorted|\.sort)$/.test(part(node, "callee")?.text ?? "") &&
  !node.text.includes("reverse")
    ? {
        node,
        flaw: "value",
        changes: [inserting(node.end - 1, `${node.text.endsWith("()") ? "" : ", "}reverse=True`)],
      }
    : undefined;

const lacksSelf: Finder = (node) => {
  const isMethod = node.kind === "function" && node.parent?.parent?.kind === "class";
  const [name, first] = [part(node, "name"), part(node, "parameter")];
  if (!isMethod || !name || namesIn(first?.text ?? "")[0] === "self") return undefined;
  const opened = node.file.text.indexOf("(", name.end) + 1;
  const changes = [inserting(opened, first ? "self, " : "self")];
  return { node, flaw: "no-self", name: name.text, changes };
};

export const SLIPS: Finder[] = [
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
