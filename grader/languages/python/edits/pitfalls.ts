/** Mistakes that show in the source, and that TypeScript would not allow. */

import { inserting, replacing } from "../../../model/source/edit.js";
import type { PitfallFinder } from "../../../model/source/edit-syntax.js";
import { namesIn } from "../../../model/source/names.js";
import type { SyntaxNode } from "../../../model/source/syntax.js";

const IN_PLACE = /^(\w+)(?:\[.*\])?\.(append|extend|insert|remove|sort|reverse|clear|add|update)$/;
const BUILT_INS = /^(list|dict|set|tuple|str|int|sum|min|max|len|input|print|range|sorted|type)$/;

export const PITFALLS: Record<string, PitfallFinder> = {
  notInterpolated: (node) => {
    const name =
      node.kind === "string" ? /^["'].*?\{(\w+)[^{}]*\}/.exec(node.text)?.[1] : undefined;
    const isMentioned = name !== undefined && node.root.mentionsOf(name).length > 0;
    return isMentioned && node.role !== "object"
      ? { node, flaw: "not-interpolated", changes: [inserting(node.start, "f")] }
      : undefined;
  },

  /** These methods change their list and give `None`. */
  keepsNothing: (node, ownFunctions) => {
    const [, list, method = ""] = IN_PLACE.exec(node.field("value")?.callee ?? "") ?? [];
    if (list === undefined || (node.kind !== "assign" && node.kind !== "return")) return undefined;
    // The student's own `add`, or a module's, may well give a result.
    if (ownFunctions.includes(method) || !isVariable(list, node)) return undefined;
    return { node, flaw: "keeps-nothing", name: method };
  },

  alwaysTrueAssertion: (node) => {
    const isPair = /^assert\s*\(.*,.*\)$/s.test(node.kind === "assert" ? node.text : "");
    return isPair && node.field("value")?.kind === "other" && node.children.length === 1
      ? { node, flaw: "always-true-assertion" }
      : undefined;
  },

  hidesBuiltIn: (node) => {
    if (node.role !== "target" || !BUILT_INS.test(node.text)) return undefined;
    const mentions = node.scope.mentionsOf(node.text);
    const asVariable = mentions.filter(({ role }) => role !== "callee");
    if (asVariable.length === mentions.length) return undefined;
    const changes = asVariable.map((each) => replacing(each, `my_${node.text}`));
    return { node, flaw: "hides-built-in", name: node.text, changes };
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
