/** What an instructor may get wrong with the keys for moving in, and what `course.yaml` gives. */

import { expect, test } from "vitest";
import { loadAssignment, readDraft } from "../course/load.js";
import { folderWith } from "../testing/folders.js";
import type { Files } from "../testing/work.js";

const SPEC = "version: 1\ntitle: A\nfiles: [a]\nparts: [{ id: main, points: 1 }]\n";
const course = (fixture: string, files: Files = {}) =>
  folderWith({ "specs/a/assignment.yaml": SPEC, "fixtures/a/main.yaml": fixture, ...files });
const turns = (list: string) => `cases:\n  - transcript: ${list}`;
const SUITE = { "fixtures/a/a.test.js": "" };

test.each<[string, string, Files?]>([
  [
    turns("[{ out: !contians a }]"),
    "main.yaml:2 Text that starts with ! must be in quotes. Did you mean the tag !contains?",
  ],
  [turns("[{ stpo: true }]"), 'main.yaml:2 Unknown key "stpo". Did you mean "stop"?'],
  [turns("[{ out: !contains a }, { out: b }]"), "main.yaml:2 A matcher stands for all"],
  [turns("[{ out: [a, b] }]"), "main.yaml:2 This must be text, or one of !contains"],
  [turns('[{ out: !contains "" }]'), "main.yaml:2 !contains needs a text"],
  [turns("[{ out: !oneOf [] }]"), "main.yaml:2 !oneOf needs"],
  [turns("[{ in: !regex a }]"), "main.yaml:2 Input cannot be !regex"],
  [turns("[a, b]"), "main.yaml:2 Each step has either"],
  [turns("[{ stop: true }, { out: a }]"), "main.yaml:2 The case ends where it stops"],
  [`${turns("[{ stop: true }]")}\n    exit: 1`, 'main.yaml:3 "exit" cannot go with a stop'],
  [`${turns("[{ in: a }]")}\n    stdin: b`, 'main.yaml:3 "stdin" is all of the input'],
  [turns("[{ out: !file oot.txt }]"), 'Did you mean "out.txt"?', { "fixtures/a/out.txt": "" }],
  [
    "ignore: [color]\ncases: [{}]",
    'main.yaml:1 Each of "ignore" cannot be "color". Did you mean "colour"?',
  ],
  ["call: f\ncases:\n  - args: [!date 2026-02-30]", "main.yaml:3 !date goes before"],
  ["stubs: { nope: [1] }\ncases: [{}, {}]", 'main.yaml:1 No provided helper has a function "nope"'],
  ["returns: 1\ncases: [{}]", 'main.yaml:1 No case of this file can use "returns"'],
  ["weight: 1", 'main.yaml:1 "cases" is missing'],
  ["pairs: oi", 'Did you mean "io"?', { "fixtures/a/io/1.in": "" }],
  ["pairs: io", "1.in has no file of output", { "fixtures/a/io/1.in": "" }],
  [
    "pairs: io\ntests:\n  '2': { hidden: true }",
    'main.yaml:3 There is no pair "2"',
    { "fixtures/a/io/1.in": "", "fixtures/a/io/1.out": "" },
  ],
  ["suite: a.tset.js", 'Did you mean "a.test.js"?', SUITE],
  ["suite: a.test.js\nframework: pytest", "main.yaml:2 pytest cannot run a.test.js", SUITE],
  ["suite: a.test.js\nstubs: { a.b: [1] }", 'main.yaml:2 "stubs" is for cases', SUITE],
  [
    "suite: a.test.js\ncases:\n  - { name: b, weight: 2 }",
    "main.yaml:3 This case runs nothing",
    SUITE,
  ],
  ["suite: a.js", "has the name of the student's own file", { "fixtures/a/a.js": "" }],
  ["unskip: true\ncases: [{}]", 'main.yaml:1 "unskip" needs a "suite"'],
  [
    "cases: [{}]",
    'course.yaml:2 Unknown key "limit". Did you mean "limits"?',
    { "specs/course.yaml": "\nlimit: {}" },
  ],
  [
    "cases: [{}]",
    'course.yaml:1 Unknown ban "brake"',
    { "specs/course.yaml": "banned: { brake: 1 }" },
  ],
  ["cases: [{}]", "course.yaml:1 This is not a time", { "specs/course.yaml": "release: soon" }],
])("%j is one mistake", (fixture, expected, files) => {
  const { problems } = readDraft(course(fixture, files), "a");
  expect(problems.map(({ at, message }) => `${at.file}:${at.line} ${message}`)).toEqual([
    expect.stringContaining(expected),
  ]);
});

test("an assignment takes the course's keys, member by member, and has a new edition when they change", () => {
  const load = (defaults: string) =>
    loadAssignment(
      course("cases: [{}]", {
        "specs/Course.yml": `\uFEFF${SPEC}python: 3.10\r\nignore: [colour]\r\nbanned: { break: 1 }\r\n${defaults}`,
        "specs/a/assignment.yaml":
          "ignore: []\nbanned: {}\nlate: { due: 2026-03-01 12:00 }\nlimits: { memoryMb: 200 }",
      }),
      "a",
    );
  const defaults = "late: { percent: 10 }\ntimeZone: Asia/Tokyo\nlimits: { cpuSeconds: 7 }";
  expect(load(defaults)).toMatchObject({
    title: "A",
    ignore: [],
    oldestRuntime: { python: "3.10" },
    late: { percent: 10, due: expect.stringContaining("+09:00") },
    limits: { cpuSeconds: 7, memoryMb: 200, wallSeconds: 10 },
  });
  expect(load(defaults).banned).toEqual({});
  expect(load(defaults).edition()).not.toBe(load(defaults.replace("7", "8")).edition());
});

test("a case's maps are merged with its file's, and other defaults give way", () => {
  const fixture = `call: f\nreturns: 1\ngiven: { a: x }\nname: n\ncases:\n  - { given: { b: y } }\n  - { given: {}, throws: any }\n  - { argv: [z] }`;
  const { cases } = loadAssignment(course(fixture), "a");
  expect(
    cases.map(({ name, given, steps: [step] }) => [name, given, step.action.kind, !!step.returns]),
  ).toEqual([
    ["n", { a: "x", b: "y" }, "call", true],
    ["n 2", {}, "call", false],
    ["n 3", { a: "x" }, "program", false],
  ]);
});
