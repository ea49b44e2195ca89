/** Reads a session at a language's prompt, as a handout shows it. */

import { posix } from "node:path";
import type { Assignment, AssignmentFile } from "../../model/course/assignment.js";
import type { Dialect } from "../../model/dialect.js";
import { namesIn } from "../../model/source/names.js";
import { indentOf, type PastedRun } from "./pasted-runs.js";

export interface PastedStatement {
  /** In the pasted file. */
  line: number;
  source: string;
  /** What follows it, up to the next prompt. */
  shown: string[];
}

const LOOKS_LIKE_CODE = /[(=[]|^(import|from|\.load) /;

/** A program may use the same characters as its own prompt, but then a file was run. */
export function isSession({ command, lines }: PastedRun, { prompts: [prompt] }: Dialect): boolean {
  const runsFile = command.length > 1 && !command.includes("-i");
  const first = lines.map((line) => line.trimStart()).find((line) => line.startsWith(prompt));
  return !runsFile && first !== undefined && LOOKS_LIKE_CODE.test(first.slice(prompt.length));
}

export function statementsIn(
  { lines, firstLine }: PastedRun,
  { prompts: [prompt, further] }: Dialect,
): PastedStatement[] {
  const statements: PastedStatement[] = [];
  let [margin, isOpen] = [0, false];
  let quotes: string | undefined;
  for (const [index, whole] of lines.entries()) {
    // A doctest ends with its docstring, whose quotes may stand on its last line.
    const [mark, ...others] = whole.match(/"""|'''/g) ?? [];
    const isOdd = others.length % 2 === 0;
    const closes: boolean =
      mark !== undefined && mark === quotes && isOdd && whole.trimEnd().endsWith(mark);
    const isCode = [prompt, further].some((each) => whole.trimStart().startsWith(each));
    if (closes) quotes = undefined;
    else if (mark && isOdd && !isCode && !isOpen) quotes ??= mark;
    const line = closes
      ? whole.trimEnd().slice(0, -3)
      : whole.replace(/^(\s*)r?("""|''')(?=>>> )/, "$1");
    const starts = `${line.trim()} `.startsWith(prompt);
    if (starts) margin = indentOf(line);
    const text = line.slice(Math.min(margin, indentOf(line))).trimEnd();
    const last = statements.at(-1);
    // A blank line parts a session from the prose after it.
    isOpen = starts || (isOpen && text !== "");
    if (starts)
      statements.push({ line: firstLine + index, source: text.slice(prompt.length), shown: [] });
    else if (last && isOpen && last.shown.length === 0 && `${text} `.startsWith(further))
      last.source += `\n${text.slice(further.length)}`;
    else if (isOpen) last?.shown.push(text);
    if (closes) isOpen = false;
  }
  return statements
    .map((statement) => ({ ...statement, source: statement.source.trim() }))
    .filter(({ source }) => !/^(#.*|\/\/.*|(quit|exit)\(\)|\.exit|)$/.test(source));
}

/** Steps already stand among the names of the student's file, so its imports are left out. */
export function withoutOwnImports(
  statements: PastedStatement[],
  { files }: Assignment,
): { file?: string; statements: PastedStatement[] } {
  const stemOf = ({ name }: AssignmentFile): string => posix.basename(name);
  const importedBy = ({ source }: PastedStatement): AssignmentFile | undefined =>
    /\b(import|require)\b|^\.load /.test(source)
      ? files.find((file) => namesIn(source).includes(stemOf(file)))
      : undefined;
  const imports = statements.filter(importedBy);
  // After `import utils` or `const u = require("./utils")`, its names are reached through another.
  const holders = imports.flatMap(
    ({ source }) =>
      /^(?:const|let|var) (\w+) =|\bas (\w+)$|^import ([\w.]+)$/
        .exec(source)
        ?.slice(1)
        .find(Boolean) ?? [],
  );
  const withoutHolders = (source: string): string =>
    holders.reduce(
      (text, holder) => text.replace(new RegExp(`(?<![\\w.])${holder}\\.`, "g"), ""),
      source,
    );
  return {
    file: imports[0] && importedBy(imports[0])?.name,
    statements: statements
      .filter((statement) => !imports.includes(statement))
      .map((statement) => ({ ...statement, source: withoutHolders(statement.source) })),
  };
}

/** Statements that share no names make a case each, so that one failure hides no other. */
export function intoCases(statements: PastedStatement[]): PastedStatement[][] {
  const keepsName = ({ source }: PastedStatement): boolean =>
    /^(import|from|def|class|function|const|let|var|for|with)\b|^[\w\s,.[\]:]+[-+*]?=(?![=>])/.test(
      source,
    );
  // One that shows nothing is there for what it does.
  const isShared = statements.some(
    (each) => keepsName(each) || each.shown.every((line) => line === "undefined"),
  );
  return isShared ? [statements] : statements.map((statement) => [statement]);
}
