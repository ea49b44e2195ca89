import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../support/system/installation.js";

export interface CodeBlock {
  language: string;
  text: string;
  /** The file that its first line names in a comment. That line is not part of `text`. */
  path?: string;
  /** The nearest heading above it. */
  heading: string;
}

const BLOCK = /^```(\w*)\n(?:(?:\/\/|#) (\S+\.\w+)\n)?([\s\S]*?)^```/gm;

export function textOf(page: string): string {
  return readFileSync(join(packageRoot, page), "utf8");
}

export function codeBlocksOf(page: string): CodeBlock[] {
  const source = textOf(page);
  return [...source.matchAll(BLOCK)].map(({ 1: language = "", 2: path, 3: text = "", index }) => ({
    language,
    path,
    text,
    heading: headingsIn(source.slice(0, index)).at(-1) ?? "",
  }));
}

/** The first block under a heading. */
export function blockUnder(page: string, heading: string): string {
  const block = codeBlocksOf(page).find((each) => each.heading === heading);
  if (block === undefined) throw new Error(`${page} has no code under "${heading}".`);
  return block.text;
}

export function proseIn(source: string): string {
  return source.replace(BLOCK, "");
}

export function headingsIn(source: string): string[] {
  return proseIn(source).match(/(?<=^#+ ).*/gm) ?? [];
}
