import { readFileSync } from "node:fs";
import { builtinModules, createRequire, isBuiltin } from "node:module";
import { Socket } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { ReadStream, WriteStream } from "node:tty";
import { runInNewContext } from "node:vm";
import { unique } from "../../../support/collections.js";
import { packageFolder } from "../../../support/system/installation.js";
import { memberOwners, type NodeFacts, OFFERED_MODULES } from "./node-facts.js";

/** A worker has nothing of these. To know their members lets an unused import of one do no harm. */
const LISTED_ONLY = ["child_process", "console", "crypto", "fs/promises", "os"];
const WITH_PREFIX_ONLY = ["node:sea", "node:sqlite", "node:test", "node:test/reporters"];

export function describeNode(): NodeFacts {
  const require = createRequire(process.execPath);
  const standardGlobals = [
    ...(runInNewContext("Object.getOwnPropertyNames(globalThis)") as string[]),
  ].filter((name) => name !== "console");
  // The loader copies `module`, which would touch each of its members.
  const modules = [...OFFERED_MODULES, ...LISTED_ONLY].filter((name) => name !== "module");
  const socket = membersOf(new Socket());
  return {
    version: process.version,
    builtInModules: [...builtinModules, ...WITH_PREFIX_ONLY.filter(isBuiltin)],
    globals: Object.getOwnPropertyNames(globalThis),
    standardGlobals,
    standardMembers: Object.fromEntries(
      memberOwners(standardGlobals).map(([name, owner]) => [
        name,
        Object.getOwnPropertyNames(owner),
      ]),
    ),
    members: {
      ...Object.fromEntries(modules.map((name) => [name, membersOf(require(name))])),
      Buffer: membersOf(Buffer),
      Interface: membersOf(createInterface({ input: new PassThrough() })),
      stdin: unique([...socket, ...membersOf(ReadStream.prototype), "isRaw"]),
      stdout: unique([...socket, ...membersOf(WriteStream.prototype)]),
    },
    readlineSync: readFileSync(
      join(packageFolder("readline-sync"), "lib/readline-sync.js"),
      "utf8",
    ),
  };
}

/** Its public ones, own or inherited. */
function membersOf(object: object | null): string[] {
  if (object === null || object === Object.prototype || object === Function.prototype) return [];
  const own = Object.getOwnPropertyNames(object).filter((name) => !name.startsWith("_"));
  return unique([...own, ...membersOf(Object.getPrototypeOf(object))]);
}
