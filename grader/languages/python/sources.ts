import type { WorkCopy } from "../../model/files.js";
import { decodeText } from "../../support/decode.js";

export interface Source {
  path: string;
  text: string;
  provided: boolean;
}

export function sourcesOf({ files }: WorkCopy): Source[] {
  return files
    .filter(({ path }) => /\.py$/i.test(path))
    .map(({ path, provided, read }) => ({ path, provided, text: decodeText(read()) }));
}
