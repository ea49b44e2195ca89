/** The blocking functions of Node's `fs` for whole files, on a folder in memory. */

import { Buffer } from "buffer/";
import { dirname, relative, resolve } from "path-browserify";
import type { FolderContents } from "../../../../model/running/worker.js";
import { asBytes, regionOf } from "../bytes.js";
import { platform } from "../platform.js";
import { print } from "../task/dialogue.js";
import { current } from "../task/running-task.js";
import { leave } from "./partial.js";
import { readBlocking, readToEnd } from "./stdin.js";

type Options = string | { encoding?: string; flag?: string } | null;

/** Far below the limit on a terminal, which is then sure to be kept. */
const MOST_WRITTEN_BYTES = 5_000_000;

let files: FolderContents = new Map();
let written: number | undefined;

export function useFiles(given: FolderContents): void {
  [files, written] = [new Map(given), undefined];
}

export function changedFiles(): FolderContents | undefined {
  return written === undefined ? undefined : new Map(files);
}

export function fileAt(path: unknown): Uint8Array | undefined {
  return files.get(keyOf(path));
}

export const fs = {
  readSync(fd: unknown, buffer: NodeJS.ArrayBufferView, ...rest: unknown[]): number {
    if (fd !== 0) leave("`fs.readSync` on anything but the keyboard");
    const region = regionOf(buffer, rest);
    const bytes = region.length === 0 ? region : readBlocking(region.length);
    region.set(bytes);
    return bytes.length;
  },

  writeSync(fd: unknown, data: string | NodeJS.ArrayBufferView, ...rest: unknown[]): number {
    if (fd !== 1 && fd !== 2) leave("`fs.writeSync` on anything but the screen");
    const bytes = typeof data === "string" ? Buffer.from(data) : regionOf(data, rest);
    print(current, bytes);
    return bytes.length;
  },

  readFileSync(path: unknown, options?: Options): unknown {
    const isKeyboard = path === 0 || path === "/dev/stdin" || path === "/dev/fd/0";
    const bytes = Buffer.from(isKeyboard ? readToEnd() : existing(path, "open"));
    const encoding = encodingIn(options);
    return encoding ? bytes.toString(encoding) : bytes;
  },

  writeFileSync: (path: unknown, data: unknown, options?: Options) =>
    write(path, data, options, "w"),

  appendFileSync: (path: unknown, data: unknown, options?: Options) =>
    write(path, data, options, "a"),

  unlinkSync(path: unknown): void {
    existing(path, "unlink");
    files.delete(keyOf(path));
    written ??= 0;
  },

  existsSync: (path: unknown): boolean => files.has(keyOf(path)) || isFolder(keyOf(path)),

  realpathSync(path: unknown): string {
    if (path === platform.hostPath) return path;
    if (!fs.existsSync(path)) throw notFound("lstat", path);
    return resolve(current.job.root, keyOf(path));
  },
};

function write(path: unknown, data: unknown, options: Options | undefined, usual: string): void {
  const key = keyOf(path);
  const flag = (typeof options === "object" && options?.flag) || usual;
  const isData = typeof data === "string" || ArrayBuffer.isView(data);
  if (!isData) {
    const message = `The "data" argument must be of type string or an instance of Buffer, TypedArray, or DataView. Received type ${typeof data}`;
    throw Object.assign(new TypeError(message), { code: "ERR_INVALID_ARG_TYPE" });
  }
  if (!/^[wa]\+?$/.test(flag) || key.startsWith("..") || isFolder(key))
    leave("this way of writing a file");
  if (key === "" || !isFolder(dirname(key))) throw notFound("open", path);
  const bytes =
    typeof data === "string" ? Buffer.from(data, encodingIn(options)) : asBytes(data as Uint8Array);
  written = (written ?? 0) + bytes.length;
  if (written > MOST_WRITTEN_BYTES) leave("a program that writes so much to its files");
  const before = flag.startsWith("a") ? files.get(key) : undefined;
  files.set(key, Buffer.concat(before ? [before, bytes] : [bytes]));
}

function existing(path: unknown, call: string): Uint8Array {
  const bytes = fileAt(path);
  if (bytes) return bytes;
  if (isFolder(keyOf(path))) leave("a folder that is used as a file");
  throw notFound(call, path);
}

/** Its path from the working folder. */
function keyOf(path: unknown): string {
  if (path instanceof URL) return keyOf(platform.fileURLToPath(path.href));
  if (typeof path !== "string") return leave("a file's name that is not text");
  const { root } = current.job;
  return path && (relative(root, resolve(root, path)) || ".");
}

function isFolder(key: string): boolean {
  return key === "." || [...files.keys()].some((path) => path.startsWith(`${key}/`));
}

function encodingIn(options: Options | undefined): string | undefined {
  return typeof options === "string" ? options : options?.encoding;
}

function notFound(syscall: string, path: unknown): Error {
  const name = path instanceof URL ? platform.fileURLToPath(path.href) : path;
  const error = new Error(`ENOENT: no such file or directory, ${syscall} '${name}'`);
  return Object.assign(error, { errno: -2, code: "ENOENT", syscall, path: name });
}
