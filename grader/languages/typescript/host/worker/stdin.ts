/** Standard input: as a stream, and for blocking reads. */

import { Buffer } from "buffer/";
import { EventEmitter } from "events";
import type { Place } from "../../../../model/source/place.js";
import { currentStack } from "../stack.js";
import { ask } from "../task/dialogue.js";
import { current } from "../task/running-task.js";
import { leave } from "./partial.js";

const NEWLINE = 10;

/** `isFlowing` is unset until the program has listened, paused or resumed. */
let stream: { isFlowing?: boolean; hasEnded?: boolean; encoding?: string } = {};
/** Where readline was last given a question that is still unanswered. */
let question: Place[] | undefined;
let isMidLine = false;

class Stdin extends EventEmitter {
  readonly fd = 0;

  get isTTY(): boolean {
    return !current.isPiped;
  }

  override on(event: string, listener: (...args: never[]) => void): this {
    if (event === "readable" || event === "keypress") leave(`the \`${event}\` event`);
    if (event === "data") stream.isFlowing ??= true;
    return super.on(event, listener as () => void);
  }

  override addListener(event: string, listener: () => void): this {
    return this.on(event, listener);
  }

  resume(): this {
    stream.isFlowing = true;
    return this;
  }

  pause(): this {
    stream.isFlowing = false;
    return this;
  }

  setEncoding(encoding: string): this {
    stream.encoding = encoding;
    return this;
  }

  [Symbol.asyncIterator](): AsyncIterator<unknown> {
    return eventsOf(this, "data", "end");
  }
}

export const stdin = new Stdin();

export function resetStdin(): void {
  stdin.removeAllListeners();
  [stream, question, isMidLine] = [{}, undefined, false];
}

export function isListening(): boolean {
  return stream.isFlowing === true && !stream.hasEnded;
}

export function noteQuestion(): void {
  question = currentStack();
}

export function hasOpenQuestion(): boolean {
  return question !== undefined && isListening();
}

/** Asks for a line, and gives it to whoever listens. */
export function giveLine(): void {
  const asked = question;
  ask(current, asked ?? [], true);
  const line = Buffer.from(current.read(Number.POSITIVE_INFINITY));
  question = undefined;
  if (line.length > 0) stdin.emit("data", stream.encoding ? line.toString(stream.encoding) : line);
  else {
    endInput(asked ?? [], asked === undefined);
    stream.hasEnded = true;
    stdin.emit("end");
  }
}

/** As much of the next line as fits. At the end of the input, nothing. */
export function readBlocking(mostBytes: number): Uint8Array {
  const bytes = read(mostBytes);
  if (bytes.length === 0) endInput(currentStack(), false);
  return bytes;
}

/** To read to the end is no request for more than the case has. */
export function readToEnd(): Uint8Array {
  const lines: Uint8Array[] = [];
  for (let line = read(4096); line.length > 0; line = read(4096)) lines.push(line);
  current.takeEndOfInput();
  return Buffer.concat(lines);
}

/** Each `event` in turn, until `last`. */
export function eventsOf(
  source: EventEmitter,
  event: string,
  last: string,
): AsyncIterator<unknown> {
  const results: IteratorResult<unknown>[] = [];
  let wake = (): void => {};
  const add = (result: IteratorResult<unknown>): void => {
    results.push(result);
    wake();
  };
  source.on(event, (value: unknown) => add({ value, done: false }));
  source.on(last, () => add({ value: undefined, done: true }));
  return {
    next: async () => {
      while (results.length === 0)
        await new Promise<void>((resume) => {
          wake = resume;
        });
      return results.shift() as IteratorResult<unknown>;
    },
    // Whether the program then goes on listening depends on the release of Node.
    return: async () => {
      if (isListening()) leave("a `for await` over the input that ends before the input does");
      return { value: undefined, done: true };
    },
  };
}

function read(mostBytes: number): Uint8Array {
  const { trial } = current.task;
  if (!isMidLine) ask(current, !trial || trial.traces === "variables" ? currentStack() : [], true);
  const bytes = current.read(mostBytes);
  isMidLine = bytes.length > 0 && bytes.at(-1) !== NEWLINE;
  return bytes;
}

/** The program goes on only if the case means its input to end here. */
function endInput(stack: Place[], idle: boolean): void {
  if (!current.takeEndOfInput())
    current.abort({ kind: "starved", stack, idle, whileLoading: false });
}
