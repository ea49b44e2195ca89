import { expect, test } from "vitest";
import { parseTranscript } from "../../course/transcript.js";
import type { Ignorable } from "../../model/running/dialogue.js";
import { align } from "./align.js";
import { isSlip } from "./slips.js";

const lines = (text: string) =>
  parseTranscript(text, () => {}).map((line) => ({ ...line, origins: [] }));

test.each([
  ["You won!", "You won! ", true],
  ["You won!", "you won", true],
  ["Sorry, try again", "Sorry try  again.", true],
  ["X/6 - Sorry", "X/6 Sorry", true],
  ["That wasn't it", "That wasn’t it", true],
  ["🟩🟩", "🟩🟩 ", true],
  ["Enter a 5 character word: ", "Enter a 5-character word: ", true],
  ["A well-known word", "A well known word", true],
  ["=== Turn 1/6 ===", "== Turn 1/6 ==", true],
  ["=== Turn 1/6 ===", "===Turn 1/6===", true],
  ["=== Turn 1/6 ===", "Turn 1/6", true],
  ["*** Main menu ***", "---- Main Menu ----", true],
  [">>> Your move", ">> Your move", true],
  ["Game over", "~~ Game over ~~", true],
  ["=== Turn 1/6 ===", "== Turn 2/6 ==", false],
  ["=== -1 left ===", "=== 1 left ===", false],
  ["Word: ----", "Word: -----", false],
  ["Word: so-cer", "Word: socer", false],
  ["Word so far: - - -", "Word so far: - -", false],
  ["Word so far: c a t", "Word so far: c a t -", false],
  ["--ll--", "-ll--", false],
  ["*** the cat", "** the cat", false],
  ["Rolls 1-6 times", "Rolls 1 6 times", false],
  ["🟩🟩", "🟩 🟩", false],
  ["You won!", "You win!", false],
  ["You have 12 left", "You have 1 2 left", false],
  ["You win 1200!", "You win 1,200!", false],
  ["You win 1200!", "You win $1200!", false],
  ["You have -1 left", "You have 1 left", false],
  ["s-cc--", "S-CC--", false],
  ["Puzzle:  **_*?", "Puzzle:  **_*", false],
  ["⬜", "⬜\uFE0F", false],
])("%j printed as %j is a slip: %s", (expected, actual, slip) => {
  expect(isSlip(expected, actual)).toBe(slip);
});

test.each<[string, string, (Ignorable | "wildcards")[], boolean]>([
  ["a\nb", "a\nb\nc", [], false],
  ["a", "\na\n\n", [], false],
  ["a", "\na\n\n", ["outer-blank-lines"], true],
  ["a\nb", "a\n\nb", ["outer-blank-lines"], false],
  ["Hi <<x>>\nBye", "HI <<x>>\nbye", ["letter-case"], true],
  ["Hi <<x>>\nBye", "Hi<<x>>\nBye␣␣", ["trailing-spaces"], true],
  ["a[..]\n...", "ab\nc", [], false],
  ["[..]: <<x>>\n[..] is [..]!", "Name: <<x>>\nIt is so!", ["wildcards"], true],
  ["ab[..]ba", "aba", ["wildcards"], false],
  ["...\nend", "end\nmore\nend", ["wildcards"], true],
  ["start\n...\nend", "start\nend", ["wildcards"], true],
  ["...\nend", "end\nmore", ["wildcards"], false],
  ["...\nmiddle\n...", "a\nb", ["wildcards"], false],
  ["...\n? <<x>>", "a\nb", ["wildcards"], false],
])("%j against %j, with %j, matches: %s", (expected, actual, options, matches) => {
  const ignore = options.filter((option) => option !== "wildcards");
  const rows = align(lines(expected), lines(actual), {
    ignore,
    wildcards: options.includes("wildcards"),
    slips: true,
  });
  expect(rows.every(({ match }) => match === "same")).toBe(matches);
});

const MANY = "more\n".repeat(300);

test.each([
  ["lines after the end", "...\nThe end", `The end\n${MANY}more`, "different"],
  ["lines before the start", "Start\n...", `${MANY}Start`, "different"],
  ["lines between neighbours", "Start\nThe end\n...", `Start\n${MANY}The end`, "different"],
  ["a line after a slip", "...\nThe end", "the end\nmore", "different"],
  ["a slip after many lines", "...\nThe end", `the end\n${MANY}the end`, "slip"],
])("... stands for lines in its own place alone: %s", (_, expected, actual, worst) => {
  const rows = align(lines(expected), lines(actual), { ignore: [], wildcards: true, slips: true });
  const matches = rows.map(({ match }) => match);
  expect((["different", "slip"] as const).find((match) => matches.includes(match))).toBe(worst);
});

test("one wrong line after many that ... stands for is the one difference", () => {
  const [expected, actual] = [lines("Start\n...\nYou won"), lines(`Start\n${MANY}Goodbye`)];
  const rows = align(expected, actual, { ignore: [], wildcards: true, slips: true });
  expect(rows.filter(({ match }) => match !== "same")).toMatchObject([
    { expected: { text: "You won" }, actual: { text: "Goodbye" } },
  ]);
});
