/**
 * Undoes what a task has left in the host. That is all that code with the isolation "reset" can do,
 * and enough of the rest for a trial, which is only a guess.
 */

import { closeInterfaces } from "../task/input-libraries.js";
import { resetInput } from "./input.js";
import { forgetInputLibraries } from "./libraries.js";
import { closeOpenedTerminals, noteOpenedTerminals } from "./terminal.js";

const timers: NodeJS.Timeout[] = [];
/** Node's own, and so not those that a program makes by leaving a variable undeclared. */
let globals: Set<string> | undefined;

export function prepareForResets(): void {
  if (globals) return;
  globals = new Set(Object.getOwnPropertyNames(globalThis));
  for (const name of ["setTimeout", "setInterval"] as const) {
    const real = globalThis[name];
    const noted = (...args: Parameters<typeof setTimeout>): unknown =>
      timers[timers.push(real(...args)) - 1];
    Object.assign(globalThis, { [name]: Object.assign(noted, real) });
  }
  noteOpenedTerminals();
}

export function resetHost(): void {
  for (const timer of timers.splice(0)) clearTimeout(timer);
  closeOpenedTerminals();
  for (const name of Object.keys(globalThis))
    if (!globals?.has(name)) Reflect.deleteProperty(globalThis, name);
  process.removeAllListeners("exit");
  process.stdout.removeAllListeners("resize");
  process.exitCode = undefined;
  closeInterfaces();
  resetInput();
  forgetInputLibraries();
}
