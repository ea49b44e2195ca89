import { ts } from "ts-morph";
import { type Mention, type Slot, UNTRACKED } from "../../../model/source/flow.js";
import { type Position, Variables } from "../../flow/variables.js";
import { FlowWriter } from "../../flow/writer.js";
import {
  fileOf,
  functionAround,
  isExportsAssignment,
  pathOf,
  placeOf,
  symbolOf,
} from "../analyser/nodes.js";
import type { Unit } from "../analyser/unit.js";
import { idOf } from "./uses.js";

/** What is known of a program while its flow is written. */
export class ProgramFlow {
  readonly flow: FlowWriter = new FlowWriter();
  readonly variables: Variables = new Variables(this.flow);
  readonly modules: Record<string, Slot>;
  /** Of each node that has been written. */
  readonly values: Map<ts.Node, Slot> = new Map();
  private readonly units: Map<ts.SourceFile, Unit>;

  constructor(units: Unit[]) {
    this.units = new Map(units.map((unit) => [unit.file, unit]));
    this.modules = Object.fromEntries(units.map(({ path }) => [path, this.flow.make("object")]));
  }

  /** None for a case's code, which is no part of the program that was checked. */
  unitOf(node: ts.Node): Unit | undefined {
    return this.units.get(fileOf(node));
  }

  valueOf(node: ts.Node | undefined): Slot {
    return (node && this.values.get(node)) ?? UNTRACKED;
  }

  /** The object that stands for the file of a node. */
  moduleOf(node: ts.Node): Slot {
    return this.modules[pathOf(fileOf(node))] ?? UNTRACKED;
  }

  /** The variable that a name is. None for a global of the runtime's. */
  variableOf(name: ts.Identifier): ts.Declaration | string | undefined {
    const checker = this.unitOf(name)?.checker;
    if (!checker) return `step ${name.text}`;
    const declarations = symbolOf(name, checker)?.declarations ?? [];
    const file = fileOf(name);
    const isHere = (each: ts.Node): boolean => each !== file && fileOf(each) === file;
    // Where a script's name clashes with a global one, the checker gives the global one.
    const { locals } = file as { locals?: ts.SymbolTable };
    return declarations.find(isHere) ?? locals?.get(name.escapedText)?.declarations?.find(isHere);
  }

  positionOf(node: ts.Node, offset: number = node.getStart(fileOf(node))): Position {
    return { within: functionAround(node) ?? fileOf(node), offset };
  }

  /** The value of a name: the program's own where it has one, and perhaps a library's. */
  mention(name: string, node: ts.Node, more: Partial<Mention> = {}): Slot {
    const slot = this.flow.hold({ kind: "mention", name, at: placeOf(node), ...more });
    return this.flow.read(more.owner ?? UNTRACKED, "member", name, slot);
  }

  /** What a key that is not known gives. */
  valueIn(owner: Slot, key?: string): Slot {
    return this.flow.read(owner, "member", key, this.flow.read(owner, "element", key));
  }

  /** A function's result, a class's bases, or the value that a declaration makes. */
  partOf(node: ts.Node, part: "result" | "bases" | "itself"): Slot {
    return this.flow.slotFor(`${part} ${node.kind} ${idOf(node)}`);
  }
}

/** As in the outline's functions, one that is only stored goes by the id of what holds it. */
export function functionId(node: ts.Node): string {
  const { parent } = node;
  const isHeld =
    ts.isVariableDeclaration(parent) ||
    ts.isPropertyDeclaration(parent) ||
    isExportsAssignment(parent);
  return idOf(isHeld ? parent : node);
}
