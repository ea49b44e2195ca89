/**
 * Lets code that is not plain share a host. It undoes all that undoable code can do, and enough of
 * the rest for a trial, which is only a guess.
 */

import fs from "node:fs";
import type { Keyboard } from "./input.js";
import { forgetInputLibraries } from "./libraries.js";

const { openSync, closeSync } = fs;
const timers: NodeJS.Timeout[] = [];
/** Input libraries open the terminal for themselves, and may be stopped before they close it. */
const terminals = new Set<number>();
/** Node's own, and so not those that a program makes by leaving a variable undeclared. */
let globals: Set<string> | undefined;

export function watchForLeftovers(): void {
  if (globals) return;
  globals = new Set(Object.getOwnPropertyNames(globalThis));
  for (const name of ["setTimeout", "setInterval"] as const) {
    const real = globalThis[name];
    const noted = (...args: Parameters<typeof setTimeout>): unknown =>
      timers[timers.push(real(...args)) - 1];
    Object.assign(globalThis, { [name]: Object.assign(noted, real) });
  }
  fs.openSync = (...args) => {
    const fd = openSync(...args);
    if (args[0] === "/dev/tty") terminals.add(fd);
    return fd;
  };
  fs.closeSync = (fd) => {
    terminals.delete(fd);
    closeSync(fd);
  };
}

export function tidyUp(keyboard: Keyboard): void {
  for (const timer of timers.splice(0)) clearTimeout(timer);
  for (const fd of terminals) fs.closeSync(fd);
  for (const name of Object.keys(globalThis))
    if (!globals?.has(name)) Reflect.deleteProperty(globalThis, name);
  process.removeAllListeners("exit");
  process.stdout.removeAllListeners("resize");
  process.exitCode = undefined;
  keyboard.reset();
  forgetInputLibraries();
}
