/** The keys of a case or of a step, with the defaults that its file gives. */

import { unique } from "../../../support/collections.js";
import type { KeyPath, YamlFile, YamlNode } from "../../yaml/yaml-file.js";
import type { CaseData } from "../fixture-schema.js";

export type Key = keyof CaseData;

/** Keys as they stand at one place in a fixture. */
export interface Layer {
  path: KeyPath;
  data: CaseData;
}

/** Defaults are taken in this order, so that what is to be run is settled before what it needs. */
const ACTION_KEYS: Key[] = ["steps", "run", "import", "call", "argv", "args", "stdin", "throws"];
const STEP_KEYS: Key[] = [
  "run",
  "import",
  "argv",
  "args",
  "stdin",
  "throws",
  "transcript",
  "returns",
  "message",
  "after",
  "exit",
  "writes",
];

export class CaseKeys {
  data: CaseData;
  readonly path: KeyPath;
  private readonly layers: Layer[];

  /** `defaults` has the nearest first. One gives way where it cannot go with the keys that are there. */
  constructor(
    readonly file: YamlFile,
    readonly own: Layer,
    defaults: Layer[],
  ) {
    this.path = own.path;
    this.layers = [own, ...defaults];
    this.data = { ...own.data };
    for (const { data } of defaults) {
      const keys = unique([...ACTION_KEYS, ...(Object.keys(data) as Key[])]);
      for (const key of keys.filter((each) => each in data && !(each in this.data))) {
        const more = { ...this.data, [key]: data[key] };
        if (conflictsIn(more).length <= conflictsIn(this.data).length) this.data = more;
      }
    }
  }

  pathOf(key: Key): KeyPath {
    const layer = key in this.data ? this.layers.find(({ data }) => key in data) : undefined;
    return [...(layer ?? this.own).path, key];
  }

  nodeOf(key: Key): YamlNode | undefined {
    return this.file.nodeAt(this.pathOf(key));
  }

  /** Where each member of a map stands. The default's members come too, unless the map is `{}`. */
  membersOf(key: "stubs" | "given" | "writes" | "replace"): KeyPath[] {
    const members = new Map<string, KeyPath>();
    for (const { path, data } of key in this.data ? this.layers.toReversed() : []) {
      const names = this.file.keysAt([...path, key]);
      if (key in data && names.length === 0) members.clear();
      for (const name of key in data ? names : []) members.set(name, [...path, key, name]);
    }
    return [...members.values()];
  }

  reportConflicts(): void {
    for (const [key, reason] of conflictsIn(this.data))
      this.file.reportKey(this.pathOf(key), `"${key}" ${reason}.`);
  }
}

function conflictsIn(written: CaseData): [key: Key, reason: string][] {
  const conflicts: [Key, string][] = [];
  const refuse = (keys: Key[], reason: string): void => {
    for (const key of keys) if (written[key] !== undefined) conflicts.push([key, reason]);
  };
  if (written.steps) {
    refuse(STEP_KEYS, 'cannot go with "steps". Put it in one of them');
    return conflicts;
  }
  const { call, run, throws } = written;
  if (call === undefined) refuse(["args", "after"], 'needs a "call"');
  else
    refuse(written.import ? ["argv", "import", "run"] : ["argv", "run"], 'cannot go with a "call"');
  if (run !== undefined) refuse(["argv", "import"], 'cannot go with "run"');
  if (call === undefined && run === undefined) {
    refuse(["returns"], 'needs a "call" or a "run"');
    if (written.import) refuse(["argv", "exit", "throws", "stdin"], 'cannot go with "import"');
  }
  if (throws === undefined) refuse(["message"], 'needs "throws"');
  else refuse(["returns", "after", "exit"], 'cannot go with "throws"');
  if (written.exit !== undefined) refuse(["returns", "after"], 'cannot go with "exit"');
  return conflicts;
}
