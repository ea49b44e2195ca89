import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../support/installation.js";

export interface CodeBlock {
  language: string;
  text: string;
  /** The file that its first line names in a comment. That line is not part of `text`. */
  path?: string;
}

export function codeBlocksOf(page: string): CodeBlock[] {
  const blocks = readFileSync(join(packageRoot, page), "utf8").matchAll(
    /^```(\w*)\n(?:(?:\/\/|#) (\S+\.\w+)\n)?([\s\S]*?)^```/gm,
  );
  return [...blocks].map(([, language = "", path, text = ""]) => ({ language, path, text }));
}
