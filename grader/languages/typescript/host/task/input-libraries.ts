/** Keeps readline and readline-sync usable after a question of theirs has been refused. */

import { attempt } from "../../../../support/attempt.js";
import { type EventLoop, platform } from "../platform.js";
import { currentStack } from "../stack.js";
import { ask } from "./dialogue.js";
import { current } from "./running-task.js";

/** One of readline's. */
type Interface = NodeJS.EventEmitter & { close(): void };

interface Readline {
  Interface: { prototype: object };
  promises: Readline;
}

const hooked = new WeakSet<object>();
const interfaces = new Set<Interface>();
/** Made by a function as the file loaded. A game that was given up never closes its own. */
const leftOpen = new Set<Interface>();

export function hookInputLibrary(name: string, library: object, loop: EventLoop): void {
  if (name === "readline-sync") refuseWhileLoading(library, /^(question|keyIn|prompt)/);
  if (name === "readline" || name === "readline/promises") hookReadline(loop);
}

export function closeInterfaces(): void {
  current.refusedInput = false;
  for (const open of interfaces) attempt(() => open.removeAllListeners().close());
  interfaces.clear();
  leftOpen.clear();
}

/** A library that is refused in the middle of a question would be left in no state for the next. */
function refuseWhileLoading(library: object, asking: RegExp): void {
  if (hooked.has(library)) return;
  hooked.add(library);
  const members = library as Record<string, (...args: unknown[]) => unknown>;
  for (const name of Object.getOwnPropertyNames(members).filter((each) => asking.test(each))) {
    const real = members[name] as (...args: unknown[]) => unknown;
    members[name] = Object.assign(function (this: unknown, ...args: unknown[]): unknown {
      if (current.loading) ask(current, currentStack());
      return real.apply(this, args);
    }, real);
  }
}

function hookReadline({ stdin, noteQuestion }: EventLoop): void {
  const readline = platform.requireLibrary("readline", current.job.code) as Readline;
  const { promises, Interface: Classic } = readline;
  // Both kinds of readline inherit `prompt` from here, and `question` goes through it.
  const shared = Object.getPrototypeOf(Classic.prototype);
  if (hooked.has(shared)) return;
  const { prompt, close, setPrompt } = shared;
  // Every interface sets its prompt as it is made.
  shared.setPrompt = function (this: Interface, text: string): void {
    if (!interfaces.has(this)) noteInterface(this, close);
    setPrompt.call(this, text);
  };
  shared.prompt = function (this: { input: unknown }, ...args: unknown[]): void {
    prompt.apply(this, args);
    if (this.input === stdin) noteQuestion();
  };
  // What closes it after a game that was given up would leave the functions no way to ask.
  shared.close = function (this: unknown): void {
    if (!current.loading || !current.refusedInput) close.call(this);
  };
  for (const prototype of [shared, Classic.prototype, promises.Interface.prototype])
    refuseWhileLoading(prototype, /^(question|prompt)$/);
}

/** One that was left open gives way to the next, or each key would be echoed twice. */
function noteInterface(created: Interface, close: () => void): void {
  interfaces.add(created);
  for (const open of current.refusedInput ? leftOpen : []) {
    // The first listener is readline's own, which lets go of the keyboard.
    for (const listener of open.listeners("close").slice(1))
      open.off("close", listener as () => void);
    attempt(() => close.call(open));
    leftOpen.delete(open);
  }
  if (current.loading && currentStack().length > 1) leftOpen.add(created);
}
