import { posix } from "pathe";
import type { WorkCopy } from "../model/files.js";
import { decodeText } from "../support/decode.js";

export interface Source {
  path: string;
  text: string;
  provided: boolean;
}

export function sourcesOf({ files }: WorkCopy, extensions: string[]): Source[] {
  return files
    .filter(({ path }) => extensions.includes(posix.extname(path).toLowerCase()))
    .map(({ path, provided, read }) => ({ path, provided, text: decodeText(read()) }));
}
