/** Sends every way of printing through the task, which notes the line that printed and counts the bytes. */

import fs from "node:fs";
import { format } from "node:util";
import { asBytes, regionOf } from "../bytes.js";
import { print } from "../task/dialogue.js";
import { current } from "../task/running-task.js";
import { isRepainting, takeEchoOfPipe } from "./input.js";
import { isTerminal } from "./terminal.js";

export function hookOutput(): void {
  for (const stream of [process.stdout, process.stderr])
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      const encoding = rest.find((option): option is BufferEncoding => typeof option === "string");
      const bytes = typeof chunk === "string" ? Buffer.from(chunk, encoding) : asBytes(chunk);
      if (!takeEchoOfPipe()) print(current, bytes, isRepainting());
      const done = rest.find((option) => typeof option === "function");
      if (done) process.nextTick(done as () => void, null);
      return true;
    };

  const { writeSync } = fs;
  fs.writeSync = (
    fd: number,
    data: string | NodeJS.ArrayBufferView,
    ...rest: unknown[]
  ): number => {
    if (!isTerminal(fd)) return Reflect.apply(writeSync, fs, [fd, data, ...rest]);
    const bytes = typeof data === "string" ? Buffer.from(data) : regionOf(data, rest);
    print(current, bytes, isRepainting());
    return bytes.length;
  };
}

/** Under "reload", no program can tell that the console skips its slow streams. */
export function shortenConsole(): void {
  const log = (...values: unknown[]): void => print(current, Buffer.from(`${format(...values)}\n`));
  Object.assign(console, { log, info: log, debug: log, warn: log, error: log });
}
