/** What libraries' functions and methods do with values. Each language says which does what. */

import { KEYS, type Slot, UNTRACKED } from "../../model/source/flow.js";
import type { FlowWriter } from "./writer.js";

export interface LibraryCall {
  flow: FlowWriter;
  /** A method's owner, or a function's first argument. */
  subject: Slot;
  rest: Slot[];
  /** What a loop over a value gives, in this language. */
  each(slot: Slot): Slot;
  /** What a key of a value gives: this one, or else any. */
  valueIn(slot: Slot, key?: string): Slot;
}

/** Each gives the call's result. */
const EFFECTS = {
  looks: () => UNTRACKED,
  text: ({ flow }) => flow.make("string"),
  /** A function may work out the new text. */
  replaces: ({ flow }) => flow.make("string"),
  texts: ({ flow }) => flow.make("list", flow.make("string")),
  other: ({ flow }) => flow.make("other"),
  same: ({ subject }) => subject,
  toList: ({ flow, subject, each }) => flow.make("list", each(subject)),
  toSet: ({ flow, subject, each }) => flow.make("set", each(subject)),
  toMap: ({ flow, subject }) => flow.make("map", flow.read(subject, "element")),
  toMapOf: ({ flow, subject }) => flow.make("map", subject),
  picks: ({ subject, each }) => each(subject),
  gets: ({ flow, subject, rest }) => flow.merge([flow.read(subject, "element"), ...rest.slice(1)]),
  keys: ({ flow, subject, valueIn }) => flow.make("list", valueIn(subject, KEYS)),
  values: ({ flow, subject, valueIn }) => flow.make("list", valueIn(subject)),
  entries: ({ flow, subject, valueIn }) =>
    flow.make("list", flow.tuple([valueIn(subject, KEYS), valueIn(subject)])),
  numbers: ({ flow, subject, each }) => flow.make("list", flow.tuple([UNTRACKED, each(subject)])),
  zips: ({ flow, subject, rest, each }) =>
    flow.make("list", flow.tuple([subject, ...rest].map(each))),
  adds({ flow, subject, rest }) {
    flow.write(subject, "element", undefined, rest.at(-1) ?? UNTRACKED);
    return subject;
  },
  addsAll({ flow, subject, rest, each }) {
    for (const other of rest) flow.write(subject, "element", undefined, each(other));
    return subject;
  },
  maps: (call) => call.flow.make("list", callBack(call)),
  filters: (call) => call.flow.make("list", visitEach(call)),
  finds: visitEach,
  visits(call) {
    visitEach(call);
    return UNTRACKED;
  },
  sorts({ flow, subject, rest: [compare = UNTRACKED], each }) {
    flow.call(compare, [each(subject), each(subject)]);
    return subject;
  },
  folds({ flow, subject, rest: [combine = UNTRACKED, start], each }) {
    const total = flow.fresh();
    flow.copy(start ?? each(subject), total);
    flow.copy(flow.call(combine, [total, each(subject)]), total);
    return total;
  },
} satisfies Record<string, (call: LibraryCall) => Slot>;

export type Effect = keyof typeof EFFECTS;

export function applyEffect(effect: Effect, call: LibraryCall): Slot {
  return EFFECTS[effect](call);
}

/** Whether a function that is passed to it is certainly not called. */
export function callsNothing(effect: Effect | undefined): boolean {
  return effect === "looks" || effect === "text" || effect === "adds" || effect === "gets";
}

/** `{ text: "trim join" }` gives a map from `trim` and from `join` to `text`. */
export function effectsByName(names: Partial<Record<Effect, string>>): Map<string, Effect> {
  return new Map(
    Object.entries(names).flatMap(([effect, list]) =>
      list.split(/\s+/).map((name) => [name, effect as Effect]),
    ),
  );
}

function callBack({ flow, subject, rest: [callback = UNTRACKED], each }: LibraryCall): Slot {
  return flow.call(callback, [each(subject)]);
}

function visitEach(call: LibraryCall): Slot {
  callBack(call);
  return call.each(call.subject);
}
