/** Makes the worker's globals those of the instructor's Node: no more, and none silently missing. */

import { Buffer } from "buffer/";
import { memberOwners, type NodeFacts } from "../../browser/node-facts.js";
import { timerFunctions } from "./event-loop.js";
import { completed, leave, standIn } from "./partial.js";
import { ownConsole, ownProcess } from "./process.js";

/** Besides the language's own: those that are the same in a browser, and lead nowhere. */
const KEPT =
  /^(atob|btoa|performance|queueMicrotask|structuredClone|DOMException|TextDecoder|TextEncoder|URL|URLSearchParams)$/;

const { deleteProperty, getPrototypeOf } = Reflect;
let shaped = new Set<string>();
let allocated = 0;

export function shapeRealm({ globals, standardGlobals, standardMembers }: NodeFacts): void {
  // A method that is newer than that Node would let a program pass here alone.
  for (const [name, owner] of memberOwners(standardGlobals)) {
    const members = standardMembers[name] ?? [];
    // Firefox keeps an error's stack on the prototype.
    for (const member of Object.getOwnPropertyNames(owner))
      if (!members.includes(member) && member !== "stack") deleteProperty(owner, member);
    for (const member of members)
      if (!(member in owner) && owner !== Error) standIn(owner, member, `${name}.${member}`, false);
  }
  for (let link: object | null = globalThis; link && link !== Object.prototype; ) {
    for (const name of Object.getOwnPropertyNames(link))
      if (!standardGlobals.includes(name) && !KEPT.test(name)) deleteProperty(link, name);
    link = getPrototypeOf(link);
  }
  Object.assign(globalThis, timerFunctions, {
    global: globalThis,
    process: ownProcess(),
    console: ownConsole(),
    Buffer: completed("Buffer", countedBuffer()),
  });
  // Our libraries look for this one, which a page that is opened from the disk does not have.
  Reflect.set(
    globalThis,
    "SharedArrayBuffer",
    new Proxy(class {}, { construct: () => leave("`SharedArrayBuffer`") }),
  );
  for (const name of globals) if (!(name in globalThis)) standIn(globalThis, name, name, false);
  shaped = new Set(Object.getOwnPropertyNames(globalThis));
}

/** Takes away the globals that a program made by leaving a variable undeclared. */
export function resetRealm(): void {
  allocated = 0;
  for (const name of Object.keys(globalThis))
    if (!shaped.has(name)) deleteProperty(globalThis, name);
}

/** A worker cannot measure its memory. Buffers, which fill it fastest, can at least be counted. */
export function bufferedBytes(): number {
  return allocated;
}

function countedBuffer(): typeof Buffer {
  const { alloc } = Buffer;
  Buffer.alloc = (size, ...rest) => {
    allocated += size;
    return alloc(size, ...rest);
  };
  return Buffer;
}
