/** Hooks every way of reading input, so that the runner is told when to type, and need never guess. */

import fs from "node:fs";
import { END_OF_INPUT } from "../../../../model/running/protocol.js";
import type { Place } from "../../../../model/source/place.js";
import { regionOf } from "../bytes.js";
import type { EventLoop } from "../platform.js";
import { currentStack } from "../stack.js";
import { ask } from "../task/dialogue.js";
import { current } from "../task/running-task.js";
import { isTerminal } from "./terminal.js";
import { nextTurn } from "./turns.js";

const { stdin } = process;
const ownEndListeners = stdin.listeners("end");
/** A line has been asked for, and its Enter has not been read yet. */
let isMidLine = false;
/** The stream has ended, and will never give another line. */
let isClosed = false;
/** Where readline was last given a question that is still unanswered. */
let question: Place[] | undefined;
let isEnterUnechoed = false;
let onIdle = (): void => {};

export const nodeLoop: EventLoop = { stdin, nextTurn, whenIdle, noteQuestion, hasOpenQuestion };

export function hookInput(): void {
  // With piped input, readline must not echo as it does on a terminal.
  for (const stream of [stdin, process.stdout])
    Object.defineProperty(stream, "isTTY", {
      get: () => !current?.isPiped,
      set() {},
      configurable: true,
    });
  hookStream();
  hookBlockingReads();
  process.on("beforeExit", () => onIdle());
}

function whenIdle(mayAsk = (): boolean => true): Promise<void> {
  // Under "reload" there are only promises to wait for, and by the next turn they are all settled.
  if (current.job.isolation === "reload") return nextTurn();
  return new Promise((resume) => {
    onIdle = () => (mayAsk() && isListening() ? askForStream() : nextTurn().then(resume));
  });
}

/** A program with a live timer is never idle, so its questions must announce themselves. */
function noteQuestion(): void {
  question = currentStack();
  setImmediate(() => hasOpenQuestion() && askForStream());
}

function hasOpenQuestion(): boolean {
  return question !== undefined && isListening();
}

/** Whether another task could read as if from a new terminal. */
export function isInputReusable(): boolean {
  return !isMidLine && !isClosed;
}

/** A library is taking a line key by key, and whatever is printed meanwhile is its repainting. */
export function isRepainting(): boolean {
  return isMidLine && stdin.isRaw && !isListening();
}

/** Whether what is printed now only repeats piped input, which no terminal would show. */
export function takeEchoOfPipe(): boolean {
  const isEcho = isEnterUnechoed || (current.isPiped && isRepainting());
  isEnterUnechoed = false;
  return isEcho;
}

/** Forgets whoever was listening. */
export function resetInput(): void {
  question = undefined;
  // To remove none for "readable" would still have the stream resume, in the next task's first tick.
  for (const event of ["data", "readable", "keypress", "newListener", "error"])
    if (stdin.listenerCount(event) > 0) stdin.removeAllListeners(event);
  for (const listener of stdin.listeners("end"))
    if (!ownEndListeners.includes(listener)) stdin.off("end", listener as () => void);
  // readline marks a stream whose keys it already decodes.
  for (const mark of Object.getOwnPropertySymbols(stdin))
    if (mark.description?.endsWith("-decoder")) Reflect.deleteProperty(stdin, mark);
  stdin.pause().setRawMode(false).unref();
  Object.assign(stdin, { readableFlowing: null });
}

function isListening(): boolean {
  return (
    !stdin.destroyed && (stdin.readableFlowing === true || stdin.listenerCount("readable") > 0)
  );
}

function askForStream(): void {
  if (!current.isPiped) stdin.ref();
  if (isMidLine) return;
  ask(current, question ?? []);
  isMidLine = true;
  if (current.isPiped) setImmediate(pushPipedLine, current);
}

function pushPipedLine(running: typeof current): void {
  if (running.ended) return;
  const line = running.read(Number.POSITIVE_INFINITY);
  stdin.push(line.length > 0 ? Buffer.from(line) : null);
}

function noteRead(bytes: Uint8Array | null): void {
  isMidLine = !isEnd(bytes) && bytes?.at(-1) !== 10 && bytes?.at(-1) !== 13;
}

function isEnd(bytes: Uint8Array | null): boolean {
  return !bytes?.length || bytes.at(-1) === END_OF_INPUT.charCodeAt(0);
}

/** The program goes on only if the case means its input to end here. */
function endInput(stack: Place[], idle: boolean): void {
  if (!current.takeEndOfInput())
    current.abort({ kind: "starved", stack, idle, whileLoading: false });
}

function hookStream(): void {
  // So that waiting for input leaves the event loop idle, which Node reports.
  stdin.unref();
  const { push } = stdin;
  stdin.push = (chunk: Uint8Array | null, encoding?: BufferEncoding): boolean => {
    noteRead(chunk);
    // The last line of piped input need not end in a line break.
    if (current.isPiped) isMidLine = false;
    isClosed ||= chunk === null;
    if (isEnd(chunk)) endInput(question ?? [], question === undefined);
    if (!isMidLine) {
      question = undefined;
      stdin.unref();
    }
    return push.call(stdin, chunk, encoding);
  };
}

function hookBlockingReads(): void {
  const { readSync, readFileSync } = fs;
  fs.readSync = (fd: number, buffer: NodeJS.ArrayBufferView, ...rest: unknown[]): number => {
    if (!isTerminal(fd)) return Reflect.apply(readSync, fs, [fd, buffer, ...rest]);
    const region = regionOf(buffer, rest);
    if (region.length === 0) return 0;
    const bytes = read(region.length);
    if (isEnd(bytes)) endInput(currentStack(), false);
    region.set(bytes);
    return bytes.length;
  };
  fs.readFileSync = ((
    source: unknown,
    options?: BufferEncoding | { encoding?: BufferEncoding },
  ) => {
    if (source !== 0 && source !== "/dev/stdin" && source !== "/dev/fd/0")
      return Reflect.apply(readFileSync, fs, [source, options]);
    const lines: Uint8Array[] = [];
    for (let line = read(4096); !isEnd(line); line = read(4096)) lines.push(line);
    // To read to the end is no request for more than the case has.
    current.takeEndOfInput();
    const encoding = typeof options === "string" ? options : options?.encoding;
    return encoding ? Buffer.concat(lines).toString(encoding) : Buffer.concat(lines);
  }) as typeof fs.readFileSync;
}

function read(mostBytes: number): Uint8Array {
  const { trial } = current.task;
  const isPlaced = !trial || trial.traces === "variables";
  if (!isMidLine) ask(current, isPlaced ? currentStack() : [], !stdin.isRaw);
  const bytes = stdin.isRaw ? readKey(mostBytes) : readBytes(mostBytes);
  noteRead(bytes);
  return bytes;
}

/** One character, as a person types. prompt-sync takes anything longer for a control sequence. */
function readKey(mostBytes: number): Uint8Array {
  const first = readBytes(1);
  // The Enter key, which such a library then echoes.
  if (current.isPiped && first[0] === 10) {
    isEnterUnechoed = true;
    return Buffer.from("\r");
  }
  const following = Math.min(Math.clz32(~((first[0] ?? 0) << 24)), mostBytes) - 1;
  return following > 0 ? Buffer.concat([first, readBytes(following)]) : first;
}

function readBytes(mostBytes: number): Uint8Array {
  return current.read(mostBytes);
}
