import type { Node } from "web-tree-sitter";
import { KEYS, type Mention, type Slot, UNTRACKED } from "../../../../model/source/flow.js";
import type { Position, Variables } from "../../../flow/variables.js";
import type { FlowWriter } from "../../../flow/writer.js";
import type { Names } from "../names.js";
import { functionAround } from "../scopes.js";
import { idOf, placeOf, type Unit } from "../syntax.js";

/** By the type of node. Each writes a node's steps, and gives the slot of its value if it has one. */
export type NodeWriters = Record<string, (node: Node, file: FileFlow) => Slot | undefined>;

/** What is known of one file while its flow is written. */
export class FileFlow {
  /** The modules of `from … import *`. */
  readonly starred: Slot[] = [];

  /** All but `unit` are shared with the other files. `values` is by the id of each node that has been written. */
  constructor(
    readonly unit: Unit,
    readonly names: Names,
    readonly flow: FlowWriter,
    readonly variables: Variables,
    readonly modules: Record<string, Slot>,
    readonly values: Map<number, Slot>,
  ) {}

  /** It is a case's code, and none of the work's files. */
  get isStep(): boolean {
    return this.modules[this.unit.path] === undefined;
  }

  valueOf(node: Node | null | undefined): Slot {
    return (node && this.values.get(node.id)) ?? UNTRACKED;
  }

  /** What a loop over a value gives. */
  each(slot: Slot): Slot {
    return this.flow.read(slot, "element", KEYS, this.flow.read(slot, "each"));
  }

  /** The id of the function that a node stands in, or else the file's path. */
  within(node: Node): string {
    const around = functionAround(node);
    return around ? idOf(this.unit, around) : this.unit.path;
  }

  positionOf(node: Node, offset: number = node.startIndex): Position {
    return { within: this.within(node), offset };
  }

  /** The value of a name: the program's own where it has one, and perhaps a library's. */
  mention(name: string, node: Node, more: Partial<Mention> = {}): Slot {
    const slot = this.flow.hold({ kind: "mention", name, at: placeOf(this.unit, node), ...more });
    return this.flow.read(more.owner ?? UNTRACKED, "member", name, slot);
  }

  /** What a function returns, what a class derives from, or the class and its instances. */
  partOf(definition: Node, part: "result" | "bases" | "object"): Slot {
    return this.flow.slotFor(`${definition.id} ${part}`);
  }
}
