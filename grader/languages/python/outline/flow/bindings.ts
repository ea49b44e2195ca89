/** The flow of what gives a name its value: assignments, loops, definitions and imports. */

import type { Node } from "web-tree-sitter";
import { INITIALISER, KEYS, type Slot, UNTRACKED } from "../../../../model/source/flow.js";
import type { FlowWriter } from "../../../flow/writer.js";
import { dialect } from "../../dialect.js";
import { functionAround, isPattern, scopeOf } from "../scopes.js";
import {
  decoratorsOf,
  field,
  idOf,
  isStatic,
  parameterName,
  parametersOf,
  STAR,
  statementsOf,
} from "../syntax.js";
import { enclosing } from "../tree-index.js";
import { keyOf } from "./expressions.js";
import type { FileFlow, NodeWriters } from "./file-flow.js";
import { KINDS_BY_TYPE } from "./library.js";

/** From where to where in the source a binding has certainly happened. */
type Span = [from: number, until: number];

const LIST_TEST =
  /^(?:isinstance\((\w+), *\(?|type\((\w+)\) *(?:==|is) *)(?:(?:list|tuple),? *)+\)*$/;

export const BINDINGS: NodeWriters = {
  assignment(node, file) {
    const [left, right] = [field(node, "left"), field(node, "right")];
    const value = file.flow.merge([file.valueOf(right), annotated(field(node, "type"), file.flow)]);
    // `Number = int` names a type.
    if (/^(identifier|attribute)$/.test(right?.type ?? "") && !/^[A-Z]/.test(left?.text ?? ""))
      file.flow.alias(value);
    return bind(left, value, restOfBlock(node), file);
  },
  augmented_assignment(node, file) {
    const left = field(node, "left");
    const value = file.flow.merge([file.valueOf(left), file.valueOf(field(node, "right"))]);
    return bind(left, value, restOfBlock(node), file);
  },
  named_expression: (node, file) =>
    bind(field(node, "name"), file.valueOf(field(node, "value")), restOfBlock(node), file),
  for_statement: loop,
  for_in_clause: loop,
  if_statement: narrow,
  elif_clause: narrow,
  return_statement(node, file) {
    const owner = functionAround(node);
    if (owner) file.flow.copy(file.valueOf(node.firstNamedChild), file.partOf(owner, "result"));
    return undefined;
  },
  lambda: functionValue,
  function_definition(node, file) {
    const value = functionValue(node, file);
    const [name, owner] = [field(node, "name"), scopeOf(node)];
    if (name?.text === dialect.initialiser)
      file.flow.write(file.partOf(owner, "object"), "member", INITIALISER, value);
    const isProperty = decoratorsOf(node).some((text) => /property$|\.setter$/.test(text));
    const result = file.partOf(node, "result");
    return bindName(name?.text ?? "", node, isProperty ? result : value, restOfBlock(node), file);
  },
  class_definition(node, file) {
    const from = file.partOf(node, "bases");
    for (const base of statementsOf(field(node, "superclasses")))
      file.flow.copy(file.valueOf(base), from);
    const except = statementsOf(field(node, "body"))
      .flatMap((member) => field(field(member, "definition") ?? member, "name")?.text ?? [])
      .flatMap((name) => (name === dialect.initialiser ? [name, INITIALISER] : name));
    const made = file.flow.hold(
      { kind: "object", inherits: { from, except } },
      file.partOf(node, "object"),
    );
    return bindName(field(node, "name")?.text ?? "", node, made, restOfBlock(node), file);
  },
};

export function bindImports(file: FileFlow): void {
  const { flow, unit } = file;
  for (const { module, target, statement, names } of unit.imports) {
    const isOwn = target.kind === "file";
    const library = (name: string): Slot =>
      flow.hold({ kind: "other" }, file.mention(name, statement, { imported: true }));
    const owner = isOwn ? (file.modules[target.path] ?? UNTRACKED) : library(module);
    if (names[0]?.local === STAR) file.starred.push(owner);
    for (const { local, member } of names.filter(({ local }) => local !== STAR)) {
      // `import os.path` binds `os`.
      const isPackage = !isOwn && module.startsWith(`${local}.`);
      const whole = isPackage ? library(local) : owner;
      const value = member ? file.mention(member, statement, { owner, imported: true }) : whole;
      if (member && !isOwn) flow.hold({ kind: module === "string" ? "string" : "other" }, value);
      bindName(local, statement, value, restOfBlock(statement), file);
    }
  }
}

function loop(node: Node, file: FileFlow): undefined {
  const right = field(node, "right");
  const span: Span = [right?.endIndex ?? 0, node.endIndex];
  bind(field(node, "left"), file.each(file.valueOf(right)), span, file);
}

/** Under `if isinstance(x, list)`, `x` is a list, whatever else it can be. */
function narrow(node: Node, file: FileFlow): undefined {
  const [condition, body] = [field(node, "condition"), field(node, "consequence")];
  const [, tested, name = tested] = LIST_TEST.exec(condition?.text ?? "") ?? [];
  const variable = name && file.names.variable(name, node);
  if (!variable || !body) return;
  const items = file.flow.read(file.variables.read(variable, file.positionOf(node)), "each");
  const list = file.flow.make("list", items);
  file.variables.assign(variable, list, file.positionOf(node, body.startIndex - 1), body.endIndex);
}

function functionValue(node: Node, file: FileFlow): Slot {
  const { flow, names, unit } = file;
  const id = idOf(unit, node);
  const owner = scopeOf(node);
  const isMethod = owner.type === "class_definition";
  const hasSelf = isMethod && !isStatic(node);
  const params = parametersOf(node).map((parameter, index) => {
    const [name, slot] = [parameterName(parameter), flow.fresh()];
    const rest = /^\*(?!\*)/.test(parameter.text);
    flow.copy(annotated(field(parameter, "type"), flow), slot);
    flow.copy(file.valueOf(field(parameter, "value")), slot);
    if (hasSelf && index === 0) flow.copy(file.partOf(owner, "object"), slot);
    const position = { within: id, offset: node.startIndex };
    const value = rest ? flow.make("list", slot) : slot;
    file.variables.assign(names.local(node, name), value, position, node.endIndex);
    return { name, slot, rest };
  });
  const result = file.partOf(node, "result");
  flow.copy(annotated(field(node, "return_type"), flow), result);
  if (node.type === "lambda") flow.copy(file.valueOf(field(node, "body")), result);
  return flow.hold({
    kind: "function",
    id,
    params: params.slice(Number(hasSelf)),
    result,
    isMethod,
  });
}

function bind(target: Node | undefined, value: Slot, span: Span, file: FileFlow): Slot {
  const { flow } = file;
  if (target?.type === "identifier") bindName(target.text, target, value, span, file);
  else if (target?.type === "attribute") {
    const owner = file.valueOf(field(target, "object"));
    flow.write(owner, "member", field(target, "attribute")?.text, value);
  } else if (target?.type === "subscript") {
    const [owner, key] = [file.valueOf(field(target, "value")), field(target, "subscript")];
    flow.write(owner, "element", KEYS, file.valueOf(key));
    if (key?.type !== "slice") flow.write(owner, "element", keyOf(key), value);
  } else if (target && isPattern(target)) {
    for (const [index, part] of statementsOf(target).entries()) {
      if (part.type !== "list_splat_pattern")
        bind(part, flow.read(value, "each", String(index)), span, file);
      else bind(part.firstNamedChild ?? undefined, flow.make("list", file.each(value)), span, file);
    }
  }
  return value;
}

/** A name in a module or in a class's body is also a member of it. */
function bindName(name: string, node: Node, value: Slot, span: Span, file: FileFlow): Slot {
  const { flow, names, unit, variables } = file;
  const variable = names.variable(name, node);
  const scope = scopeOf(node);
  if (variable) variables.assign(variable, value, file.positionOf(node, span[0]), span[1]);
  if (scope.type === "class_definition")
    flow.write(file.partOf(scope, "object"), "member", name, value);
  if (variable?.isTopLevel) flow.write(file.modules[unit.path] ?? UNTRACKED, "member", name, value);
  return value;
}

function restOfBlock(node: Node): Span {
  return [node.endIndex, (enclosing(node, "block", "module") ?? node).endIndex];
}

function annotated(annotation: Node | undefined, flow: FlowWriter): Slot {
  const describe = (type: string): Slot => {
    const [, name = "", inside = ""] = /^(\w+)(?:\[(.*)\])?/s.exec(type) ?? [];
    if (name === "Optional") return describe(inside);
    const kind = KINDS_BY_TYPE.get(name.toLowerCase());
    if (!kind) return UNTRACKED;
    // A dictionary's values come after its keys, and a tuple's items may differ.
    const elements = kind === "map" ? inside.replace(/^\w+, */, "") : inside;
    return flow.make(kind, /^\w+,/.test(elements) ? UNTRACKED : describe(elements));
  };
  return annotation ? describe(annotation.text.replace(/["']|typing\./g, "")) : UNTRACKED;
}
