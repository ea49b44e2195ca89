/** Holds every page of the manual to the product. `author/docs.test.ts` runs the walk-through. */

import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { type Command, CommanderError } from "commander";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { createProgram } from "./cli/program.js";
import { loadAssignments } from "./course/load.js";
import { editorSchemas } from "./course/write/editor-schemas.js";
import { FINDING_CODES } from "./model/results/finding.js";
import { decodeText } from "./support/decode.js";
import { packageRoot } from "./support/system/installation.js";
import { gradeCommand } from "./testing/cli.js";
import { blockUnder, codeBlocksOf, headingsIn, proseIn, textOf } from "./testing/docs.js";
import { folderWith } from "./testing/folders.js";
import { SMALL_COURSE } from "./testing/small-course.js";

const PAGES = [
  "README.md",
  "docs/examples/README.md",
  ...readdirSync(join(packageRoot, "docs")).flatMap((name) =>
    name.endsWith(".md") ? `docs/${name}` : [],
  ),
];
/** Any other bare word after `grade` is a command that does not exist. */
const EXAMPLE_FOLDERS = ["submissions", "class", "repos"];

function inlineCodeOf(page: string): string[] {
  return [...proseIn(textOf(page)).matchAll(/`([^`\n]+)`/g)].map(([, code = ""]) => code);
}

function shellLinesOf(page: string): string[] {
  const marked: Record<string, RegExp> = {
    sh: /^.+/gm,
    console: /(?<=^\$ ).+/gm,
    yaml: /(?<=- run: ).+/g,
  };
  return codeBlocksOf(page)
    .flatMap(({ language, text }) => (marked[language] && text.match(marked[language])) ?? [])
    .flatMap((line) => line.replace(/ +# .*/, "").split(" && "));
}

/** What the real command line makes of a line that runs `grade`, with its actions taken away. */
function complaintAbout(line: string): string | undefined {
  const rest = /^(?:node bin\/grade\.js|(?:\S+\/\.bin\/)?grade)( .*|$)/.exec(line)?.[1];
  if (rest === undefined) return undefined;
  const args = (rest.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) =>
    word.replace(/^(["'])(.*)\1$/, "$2"),
  );
  const program = createProgram(() => {});
  for (const command of [program, ...program.commands])
    command.action(() => {}).configureOutput({ writeOut: () => {}, writeErr: () => {} });
  const [first = ""] = args;
  const known = [...EXAMPLE_FOLDERS, ...program.commands.map((command) => command.name())];
  if (/^[a-z]+$/.test(first) && !known.includes(first)) return "no such command";
  try {
    program.parse(args, { from: "user" });
    return undefined;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return undefined;
    return String(error);
  }
}

test("the check of command lines can fail", () => {
  for (const line of ["grade stat", "grade start", "grade . --quik", "node bin/grade.js -f pdf"])
    expect(complaintAbout(line), line).toBeDefined();
});

test.each(PAGES)("the commands of %s parse", (page) => {
  // A sentence may name a command without its arguments.
  const inline = inlineCodeOf(page).filter(
    (code) => !/missing required/.test(complaintAbout(code) ?? ""),
  );
  const lines = [...shellLinesOf(page), ...inline];
  expect(
    lines.flatMap((line) => (complaintAbout(line) ? `${line}: ${complaintAbout(line)}` : [])),
  ).toEqual([]);
});

test("every option that a sentence names exists", () => {
  const program = createProgram(() => {});
  const flagsOf = ({ options }: Command) => options.flatMap(({ short, long }) => [short, long]);
  const offered = [program, ...program.commands].flatMap(flagsOf);
  // That page also has the benchmark's options.
  const named = PAGES.filter((page) => page !== "docs/performance.md")
    .flatMap(inlineCodeOf)
    .flatMap((code) => /^--?[a-z][\w-]*/.exec(code)?.[0] ?? []);
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter((flag) => !offered.includes(flag))).toEqual([]);
});

test("no page has npm look our name up in the registry", () => {
  const risky =
    /^npx .*\bgrade|^npm (i|install|link|exec)\b.* grade(@|$| )|^npm (i|install)\b.* (-g|--global) .*\.tgz/;
  const lines = PAGES.flatMap((page) => [...shellLinesOf(page), ...inlineCodeOf(page)]);
  expect(lines.filter((line) => risky.test(line))).toEqual([]);
});

test.each(PAGES)("the links and source paths of %s lead somewhere", (page) => {
  const anchorsOf = (path: string) =>
    headingsIn(textOf(path)).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const prose = proseIn(textOf(page)).replace(/`[^`\n]+`/g, "");
  const links = prose.match(/(?<=\]\()(?!https:)[^)]+/g) ?? [];
  const broken = links.filter((link) => {
    const [file, anchor] = link.split("#");
    const path = file ? posix.join(posix.dirname(page), file) : page;
    return !existsSync(join(packageRoot, path)) || (anchor && !anchorsOf(path).includes(anchor));
  });
  const sources = inlineCodeOf(page).filter((code) => /^(grader|scripts)\/\S*$/.test(code));
  expect([...broken, ...sources.filter((path) => !existsSync(join(packageRoot, path)))]).toEqual(
    [],
  );
});

test("the README leads to every page", () => {
  expect(PAGES.slice(1).filter((page) => !textOf("README.md").includes(`(${page})`))).toEqual([]);
});

test("every piece of an assignment.yaml loads", () => {
  const pieces = PAGES.flatMap(codeBlocksOf).filter(({ path }) => path === "assignment.yaml");
  expect(pieces.length).toBeGreaterThan(4);
  const path = "specs/hi/assignment.yaml";
  for (const { text } of pieces) {
    const rubric = stringify({ ...parse(SMALL_COURSE[path]), ...parse(text) });
    expect(loadAssignments(folderWith({ ...SMALL_COURSE, [path]: rubric })), text).toHaveLength(1);
  }
});

test("every finding code, and every key of an assignment or a fixture, is in the manual", () => {
  const keys: string[] = [];
  for (const { read } of editorSchemas())
    JSON.parse(decodeText(read()), (name, value) => {
      if (name === "properties") keys.push(...Object.keys(value));
      return value;
    });
  const code = PAGES.flatMap((page) => [
    ...inlineCodeOf(page),
    ...codeBlocksOf(page).map(({ text }) => text),
  ]);
  const words = new Set(code.join(" ").match(/[\w-]+/g));
  expect([...keys, ...FINDING_CODES].filter((word) => !words.has(word))).toEqual([]);
});

test("the findings that students are shown are real", async () => {
  const reference = textOf("reference/wordle/ex03_wordle.ts");
  const mistaken = reference.replace("index < word.length", "index < word.length - 1");
  expect((await gradeCommand([], folderWith({ "ex03_wordle.ts": mistaken }))).stdout).toContain(
    blockUnder("docs/students.md", "Find the faulty line").trimEnd(),
  );
  expect((await gradeCommand(["submissions/bob", "-a", "wordle"])).stdout).toContain(
    blockUnder("docs/students.md", "Read a difference in output"),
  );
});
