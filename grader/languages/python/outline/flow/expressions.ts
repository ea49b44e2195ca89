/** The flow of expressions. */

import type { Node } from "web-tree-sitter";
import { type CallSite, KEYS, type Slot, UNTRACKED } from "../../../../model/source/flow.js";
import { applyEffect, callsNothing, type Effect } from "../../../flow/library-effects.js";
import type { Variable } from "../names.js";
import { functionAround } from "../scopes.js";
import { field, placeOf, statementsOf } from "../syntax.js";
import { enclosing, parentOf } from "../tree-index.js";
import { holderOf } from "../uses.js";
import type { FileFlow, NodeWriters } from "./file-flow.js";
import { FUNCTION_EFFECTS, FUNCTION_FIRST, KINDS_BY_TYPE, METHOD_EFFECTS } from "./library.js";

const text: NodeWriters[string] = (_, { flow }) => flow.make("string");
const inner: NodeWriters[string] = (node, file) => file.valueOf(statementsOf(node)[0]);
const sequence: NodeWriters[string] = (node, file) => {
  const items = statementsOf(node);
  const values = items.map((item) => file.valueOf(item));
  const isRecord = node.type !== "list" && items.every(({ type }) => type !== "list_splat");
  return isRecord ? file.flow.tuple(values) : file.flow.make("list", file.flow.merge(values));
};
const either: NodeWriters[string] = (node, file) =>
  file.flow.merge([file.valueOf(field(node, "left")), file.valueOf(field(node, "right"))]);

export const EXPRESSIONS: NodeWriters = {
  identifier,
  attribute,
  call,
  string: text,
  concatenated_string: text,
  parenthesized_expression: inner,
  await: inner,
  list: sequence,
  tuple: sequence,
  expression_list: sequence,
  boolean_operator: either,
  binary_operator: (node, file) =>
    field(node, "operator")?.type === "%" ? file.valueOf(field(node, "left")) : either(node, file),
  conditional_expression(node, file) {
    const [chosen, , otherwise] = statementsOf(node);
    return file.flow.merge([file.valueOf(chosen), file.valueOf(otherwise)]);
  },
  list_splat: (node, file) => file.each(file.valueOf(node.firstNamedChild)),
  subscript(node, file) {
    const [whole, index] = [file.valueOf(field(node, "value")), field(node, "subscript")];
    return index?.type === "slice" ? whole : file.flow.read(whole, "element", keyOf(index));
  },
  set: (node, file) =>
    file.flow.make("set", file.flow.merge(node.namedChildren.map((item) => file.valueOf(item)))),
  dictionary,
  dictionary_comprehension: dictionary,
  list_comprehension: (node, file) => file.flow.make("list", file.valueOf(field(node, "body"))),
  generator_expression: (node, file) => file.flow.make("list", file.valueOf(field(node, "body"))),
  set_comprehension: (node, file) => file.flow.make("set", file.valueOf(field(node, "body"))),
  decorator(node, file) {
    const callee = node.firstNamedChild;
    if (callee) file.flow.call(file.valueOf(callee), [], { site: siteOf(callee, file) });
    return undefined;
  },
};

/** The text of a literal that is used as a key or a name. */
export function keyOf(node: Node | undefined): string | undefined {
  if (node?.type === "integer") return node.text;
  return node?.type === "string" ? /^["']([^"'\\]*)["']$/.exec(node.text)?.[1] : undefined;
}

function identifier(node: Node, file: FileFlow): Slot {
  const { flow, names, starred } = file;
  const parent = parentOf(node);
  if (field(parent, "attribute")?.id === node.id || field(parent, "name")?.id === node.id)
    return UNTRACKED;
  const name = node.text;
  const variable = boundVariable(node, file);
  if (variable) return file.variables.read(variable, file.positionOf(node));
  if (file.isStep) return flow.read(flow.merge(Object.values(file.modules)), "member", name);
  const fromStar = starred.map((owner) => file.mention(name, node, { owner }));
  const isImported = names.resolve(node).some(({ unit }) => unit !== file.unit);
  if (isImported) return flow.merge(fromStar);
  const builtIn = file.mention(name, node, { written: `builtins.${name}` });
  const kind = KINDS_BY_TYPE.get(name);
  return flow.merge([builtIn, ...fromStar, kind ? flow.make(kind) : UNTRACKED]);
}

/** In a top-level `max = max(a, b)`, the second is still the built-in one. */
function boundVariable(name: Node, { names }: FileFlow): Variable | undefined {
  const variable = names.variable(name.text, name);
  const isEarly = variable?.isTopLevel && name.startIndex < variable.boundAt;
  return isEarly && !functionAround(name) ? undefined : variable;
}

function attribute(node: Node, file: FileFlow): Slot {
  const [object, name] = [field(node, "object"), field(node, "attribute")];
  if (!object || !name) return UNTRACKED;
  const written = /^(identifier|attribute)$/.test(object.type) ? node.text : undefined;
  const slot = file.mention(name.text, name, {
    owner: file.valueOf(object),
    written,
    // `sys.float_info.max` and `date.min` are values.
    isFunction: /^(max|min)$/.test(name.text) ? false : undefined,
  });
  return written === "os.path" ? file.flow.hold({ kind: "other" }, slot) : slot;
}

function dictionary(node: Node, file: FileFlow): Slot {
  const { flow } = file;
  const made = flow.make("map");
  for (const pair of node.namedChildren.filter(({ type }) => type === "pair")) {
    const key = field(pair, "key");
    flow.write(made, "element", KEYS, file.valueOf(key));
    flow.write(made, "element", keyOf(key), file.valueOf(field(pair, "value")));
  }
  return made;
}

function call(node: Node, file: FileFlow): Slot {
  const { flow } = file;
  const [callee, list] = [field(node, "function"), field(node, "arguments")];
  if (!callee || !list) return UNTRACKED;
  const all = list.type === "argument_list" ? statementsOf(list) : [list];
  const given = all.filter(({ type }) => !/^(keyword_argument|dictionary_splat)$/.test(type));
  const args = given.map((each) => file.valueOf(each));
  const named = all
    .filter(({ type }) => type === "keyword_argument")
    .map((each): [string, Slot] => [
      field(each, "name")?.text ?? "",
      file.valueOf(field(each, "value")),
    ]);
  const name = libraryName(callee, file);
  const method = field(callee, "attribute")?.text ?? "";
  const effect = FUNCTION_EFFECTS.get(name) ?? METHOD_EFFECTS.get(method);
  const site = file.isStep ? undefined : siteOf(callee, file, effect);
  const result = flow.call(file.valueOf(callee), args, { named, site });

  const operands = FUNCTION_EFFECTS.has(name)
    ? args
    : [file.valueOf(field(callee, "object")), ...args];
  if (effect && FUNCTION_FIRST.includes(effect)) operands.unshift(...operands.splice(1, 1));
  const [subject = UNTRACKED, ...rest] = operands;
  const each = (slot: Slot): Slot => file.each(slot);
  const valueIn = (slot: Slot, key?: string): Slot => flow.read(slot, "element", key);
  if (effect) flow.copy(applyEffect(effect, { flow, subject, rest, each, valueIn }), result);
  for (const [keyword, value] of named) if (keyword === "key") flow.call(value, [each(subject)]);
  flow.copy(lookedUp(name, given, node, file), result);
  return result;
}

/** The result of a call that looks a name up, as `getattr(math, "pow")` does. */
function lookedUp(name: string, [first, second]: Node[], node: Node, file: FileFlow): Slot {
  const mention = (literal: Node | undefined, owner?: Slot): Slot => {
    const key = keyOf(literal);
    return literal && key ? file.mention(key, literal, { owner }) : UNTRACKED;
  };
  if (name === "getattr") return mention(second, file.valueOf(first));
  if (/^(__import__|import_module|methodcaller)$/.test(name)) return mention(first);
  const owner = name === "super" ? enclosing(node, "class_definition") : undefined;
  return owner ? file.partOf(owner, "bases") : UNTRACKED;
}

/** A library function's own name. Empty for a method, and for what the student defined. */
function libraryName(callee: Node, file: FileFlow): string {
  const root = field(callee, "object") ?? callee;
  if (root.type !== "identifier") return "";
  const variable = boundVariable(root, file);
  const imported = variable?.imports.findLast(({ fact }) => fact.target.kind !== "file");
  if (root !== callee) return (imported && field(callee, "attribute")?.text) ?? "";
  return variable ? (imported?.member ?? "") : root.text;
}

function siteOf(callee: Node, file: FileFlow, effect?: Effect): CallSite {
  const { unit, names } = file;
  return {
    at: placeOf(unit, field(callee, "attribute") ?? callee),
    within: file.within(callee),
    from: holderOf(unit, callee, names) ?? unit.path,
    callsNothing: callsNothing(effect),
  };
}
