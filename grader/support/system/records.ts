/**
 * Files that are named by their content, and never changed. Two of one name are the same file, so
 * copying one folder over another loses none.
 */

import { existsSync } from "node:fs";
import { join } from "node:path";
import type * as z from "zod";
import { UserError } from "../../model/errors.js";
import { attempt } from "../attempt.js";
import { decodeText } from "../decode.js";
import { digestOf } from "../digest.js";
import { filesUnder, writeAtomically } from "./files.js";

const RECORD_NAME = /\.[\da-z]{14}\.\w+$/;

/** `a/b.json` is written as `a/b.<digest>.json`. Returns once it is on the disk. */
export function writeRecord(path: string, text: string): void {
  const own = path
    .replace(RECORD_NAME, (end) => end.slice(end.lastIndexOf(".")))
    .replace(/\.\w+$/, `.${digestOf(text)}$&`);
  if (!existsSync(own)) writeAtomically(own, text, { flush: true });
}

export function isRecord(path: string): boolean {
  return RECORD_NAME.test(path);
}

/** The JSON files of a folder, in the order of their names. `remedy` ends the error about a damaged one. */
export function readRecords<Data>(
  folder: string,
  names: RegExp,
  shape: z.ZodType<Data>,
  remedy: string,
): Data[] {
  return filesUnder(folder)
    .filter(({ path }) => names.test(path))
    .map(({ path, read }) => {
      const { data } = shape.safeParse(attempt(() => JSON.parse(decodeText(read()))));
      if (data === undefined)
        throw new UserError(`${join(folder, path)}: this file is damaged. ${remedy}`);
      return data;
    });
}

export function copyRecords(from: string, to: string, names: RegExp): void {
  for (const { path, read } of filesUnder(from).filter((file) => names.test(file.path)))
    writeRecord(join(to, path), decodeText(read()));
}
