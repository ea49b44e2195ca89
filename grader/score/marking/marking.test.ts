import fc from "fast-check";
import { expect, test } from "vitest";
import type { Grade } from "../../model/results/grade.js";
import type { Entry, RubricItem } from "../../model/results/marking.js";
import { anchorAt, locate } from "./anchors.js";
import { Ledger } from "./ledger.js";
import { Marking } from "./marked.js";

const NAMES = { id: "names", text: "Poor names", points: -2 };
const GRADE = {
  ...{ student: "sam", score: 10, extraCredit: 0, hiddenPending: 0 },
  parts: [{ id: "style", kind: "manual", score: null, maxScore: 5, rubric: [NAMES] }],
} as Grade;

/** An id is its marker's letter and a number. */
const stamp = (id: string, after: string[]) => ({ id, by: id[0], at: id.slice(1), after });
const mark = (
  id: string,
  start: number,
  items: RubricItem[] = [],
  after: string[] = [],
  outOf = 5,
): Entry => ({
  ...{ kind: "mark", student: "sam", part: "style", mark: { start, items, outOf, work: "w" } },
  ...stamp(id, after),
});
const item = (id: string, points: number, after: string[], removed?: true): Entry => ({
  kind: "item",
  part: "style",
  item: { ...NAMES, points },
  removed,
  ...stamp(id, after),
});
const undo = (id: string, of: string): Entry => ({ kind: "undo", of, ...stamp(id, []) });
const count = (id: string, direction: string): Entry => ({
  kind: "direction",
  part: "style",
  direction,
  ...stamp(id, []),
});
const LISTED = ["listed -2 Poor names"];

function marked(entries: Entry[], inSheet?: number): Grade {
  const sheet = new Map([["sam", { parts: { style: inSheet } }]]);
  return new Marking(new Ledger(entries), sheet).apply(GRADE, "w");
}

const TABLE: [string, Entry[], number | undefined, number | null][] = [
  ["nothing", [], undefined, null],
  ["the sheet alone", [], 4, 14],
  ["an item", [mark("a1", 5, [NAMES])], undefined, 13],
  ["items past 0", [mark("a1", 1, [NAMES])], undefined, 10],
  ["a marker's second thought", [mark("a1", 1), mark("a2", 2, [], ["a1"])], undefined, 12],
  ["two markers who agree", [mark("a1", 3), mark("b1", 5, [NAMES])], 3, 13],
  ["two markers who disagree", [mark("a1", 3), mark("b2", 4)], undefined, null],
  ["a marker and the sheet", [mark("a1", 3)], 4, null],
  [
    "a settled dispute",
    [mark("a1", 3), mark("b2", 4), mark("a3", 4, [], ["a1", "b2", "sheet 1"])],
    1,
    14,
  ],
  ["a new number in an overruled sheet", [mark("a1", 4, [], ["sheet 1"])], 2, null],
  [
    "an overruled number, once the mark that overruled it is gone",
    [mark("a1", 4, [], ["sheet 1"]), { ...mark("a2", 0, [], ["a1"]), mark: undefined }],
    1,
    11,
  ],
  [
    "an old mark by items, in a part that is turned round",
    [mark("a1", 5, [NAMES]), count("b2", "up")],
    undefined,
    10,
  ],
  [
    "an old mark that may have been typed, in such a part",
    [mark("a1", 5), count("b2", "up")],
    undefined,
    15,
  ],
  [
    "a part that is set to count two ways",
    [mark("a1", 5, [NAMES]), count("a2", "down"), count("b2", "up")],
    undefined,
    null,
  ],
  ["a draft and its last text", [mark("a1", 1), { ...mark("a1", 2), at: "2" }], undefined, 12],
  [
    "two opposite settlements",
    [
      mark("a1", 3),
      mark("b1", 4),
      mark("a2", 3, [], ["a1", "b1"]),
      mark("b2", 4, [], ["a1", "b1"]),
    ],
    undefined,
    null,
  ],
  ["a mark out of another maximum", [mark("a1", 4, [], [], 10)], undefined, null],
  ["a changed item", [mark("a1", 5, [NAMES]), item("b2", -1, LISTED)], undefined, 14],
  ["a removed item", [mark("a1", 5, [NAMES]), item("b2", -2, LISTED, true)], undefined, 15],
  [
    "an item changed two ways",
    [mark("a1", 5, [NAMES]), item("a2", -1, LISTED), item("b2", -3, LISTED)],
    undefined,
    null,
  ],
  ["an item that the rubric has lost", [mark("a1", 5, [{ ...NAMES, id: "old" }])], undefined, 13],
  ["an undo", [mark("a1", 1), mark("a2", 2, [], ["a1"]), undo("a3", "a2")], undefined, 11],
  ["a redo", [mark("a1", 1), undo("a2", "a1"), undo("a3", "a2")], undefined, 11],
  [
    "an undo of what another has replaced",
    [mark("a1", 1), mark("a2", 2, [], ["a1"]), mark("b3", 3, [], ["a2"]), undo("a4", "a2")],
    undefined,
    13,
  ],
];

test.each(TABLE)("%s", (_, entries, inSheet, total) => {
  const grade = marked(entries, inSheet);
  expect(grade.total).toBe(total);
  const copies = fc.shuffledSubarray([...entries, ...entries], { minLength: 2 * entries.length });
  fc.assert(
    fc.property(copies, (merged) => void expect(marked(merged, inSheet)).toEqual(grade)),
    { seed: 1, numRuns: 20 },
  );
});

test("typed points show beside the items, so that the lines add up", () => {
  expect(marked([mark("a1", 4.5, [NAMES])]).parts[0].items).toEqual([
    { text: "Poor names", points: -2 },
    { text: "Marker's adjustment", points: -0.5 },
  ]);
});

const OLD = "if (a) {\n  total += price * 2;\n}\nif (b) {\n  count++;\n}\n";

test.each([
  ["unchanged", 6, OLD, 6],
  ["moved down and indented", 2, `// New\n\n${OLD.replace("  total", "\t\ttotal")}`, 4],
  ["among new neighbours", 2, "go();\ntotal += price * 2;\nstop();", 2],
  ["one of several, by its neighbours", 6, `go();\n${OLD}`, 7],
  ["rewritten", 2, OLD.replace("* 2", "* 3"), undefined],
  ["now in two places alike", 2, "total += price * 2;\ngo();\ntotal += price * 2;", undefined],
  ["only a bracket like it", 6, "while (c) {\n  go();\n}", undefined],
])("a comment's line, %s", (_, line, text, expected) => {
  const anchor = anchorAt({ file: "a.ts", line, endLine: line }, { path: "a.ts", text: OLD });
  expect(locate(anchor, [{ path: "renamed.ts", text }])?.line).toBe(expected);
});

const LINE = "    total = total + price";
const [NET, GROSS] = ["net", "gross"].map((name) => [
  `def ${name}(price):`,
  `    total = ${name}_base()`,
  "    log(total)",
  "    check()",
  "    audit()",
  LINE,
  "    return total",
  "",
]);
const without = (lines: string[]) => lines.filter((line) => line !== LINE);

test.each([
  ["deleted, with a twin in another function", [NET, GROSS], [without(NET), GROSS], undefined],
  [
    "rewritten, with such a twin",
    [NET, GROSS],
    [NET.with(5, "    total += price"), GROSS],
    undefined,
  ],
  ["kept, with such a twin", [NET, GROSS], [["# New"], NET, GROSS], 7],
  ["in a function that is renamed", [NET], [["# New"], NET.with(0, "def after_tax(price):")], 7],
])("a comment's line, %s", (_, before, after, expected) => {
  const [old, now] = [before, after].map((lines) => ({
    path: "a.py",
    text: lines.flat().join("\n"),
  }));
  const anchor = anchorAt({ file: "a.py", line: 6, endLine: 6 }, old);
  const { within: _within, hasTwin: _hasTwin, ...released } = anchor;
  expect([anchor, released].map((each) => locate(each, [now])?.line)).toEqual([expected, expected]);
});

test("a comment is flagged where its whole function is gone, and a twin has taken its place", () => {
  const anchor = anchorAt(
    { file: "a.py", line: 6, endLine: 6 },
    { path: "a.py", text: [...NET, ...GROSS].join("\n") },
  );
  expect(locate(anchor, [{ path: "a.py", text: GROSS.join("\n") }])).toBeUndefined();
});

test("a comment follows its line where only the twin is deleted", () => {
  const anchor = anchorAt(
    { file: "a.py", line: 6, endLine: 6 },
    { path: "a.py", text: [...NET, ...GROSS].join("\n") },
  );
  expect(
    locate(anchor, [{ path: "a.py", text: [...without(GROSS), ...NET].join("\n") }])?.line,
  ).toBe(13);
});

test("a comment does not move to a method of the same name in another class", () => {
  const classOf = (name: string, body: string) =>
    `class ${name}:\n    def speak(self):\n        sound = self.sound\n        ${body}\n`;
  const [old, now] = ['print("I say " + sound)', "pass"].map((body) => ({
    path: "a.py",
    text: classOf("Cat", body) + classOf("Dog", 'print("I say " + sound)'),
  }));
  expect(locate(anchorAt({ file: "a.py", line: 4, endLine: 4 }, old), [now])).toBeUndefined();
});

test("marks that were made when the part counted the other way wait for a marker to choose", () => {
  const made = mark("a1", 0, [{ ...NAMES, points: 2 }]);
  const countedUp = { ...made, mark: { ...made.mark, typed: false } };
  expect(marked([countedUp]).parts[0].disputed).toMatchObject([{ points: 0 }, { points: 3 }]);
  expect(marked([countedUp, count("a2", "down")]).total).toBe(13);
});
