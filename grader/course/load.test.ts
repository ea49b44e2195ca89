import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Line } from "../model/running/dialogue.js";
import { NONE } from "../model/values/value.js";
import { textFile } from "../support/content.js";
import { folderWith } from "../testing/folders.js";
import { listedCourse } from "./course-files.js";
import { loadAssignment, readDraft } from "./load.js";
import { readCourse } from "./read-course.js";
import { transcriptField } from "./write/case-fields.js";
import { valueText } from "./write/values.js";
import { yamlText } from "./yaml/text.js";

const SPEC = "version: 1\ntitle: Tiny\nfiles: [program]\nparts:\n  - { id: main, points: 10 }\n";
const FIXTURE = "cases:\n  - name: é\n    transcript: |\n      Name: <<Zoë>>\n      Hi␣\n";

const course = (spec: string | Uint8Array, fixture: string | Uint8Array) =>
  folderWith({ "specs/tiny/assignment.yaml": spec, "fixtures/tiny/main.yaml": fixture });

function problems(spec: string, fixture: string): string[] {
  const draft = readDraft(course(spec, fixture), "tiny");
  return [...draft.problems, ...draft.gaps].map(
    ({ at, message }) => `${at.line}:${at.column} ${message}`,
  );
}

describe("a mistake is named, with its place", () => {
  test.each([
    ["cases:\n  - transcipt: a", '2:5 Unknown key "transcipt". Did you mean "transcript"?'],
    ["case:\n  - {}", '1:1 Unknown key "case". Did you mean "cases"?'],
    ["", "1:1 The file must be a map"],
    ["cases:\n\t- {}", "2:1 YAML is indented with spaces"],
    ["cases:\n  - name:\u00A0a\n    hidden: true", "2:5 This line holds a no-break space"],
    ["cases:\n  - hint: say: this", "2:11 Check the indentation here"],
    ["call: f\ncases:\n  - returns: issue #4", "3:20 YAML drops this #"],
    ["call: f\ncases:\n  - returns: #", "3:14 YAML drops this #"],
    ["call: f\ncases:\n  - returns: ****", "3:14 Text that starts with * must be in quotes"],
    ["cases:\n  - transcript: >\n      a\n      b", "2:17 Write a transcript after |"],
    ["cases:\n  - transcript: |\n      a\n      bc \n", "4:9 This line ends in a space"],
    ["cases:\n  - transcript: |\n      Name: <<a>> b\n", "3:13 Typed text is written <<text>>"],
    [
      `cases:\n  - transcript: <<${"a".repeat(1001)}>>`,
      "2:17 A typed line holds at most 1000 bytes",
    ],
    ["cases:\n  - transcript: [{ out: 4 }]", '2:25 "out" must be text. Put it in quotes.'],
    ["cases:\n  - hidden: true", "2:5 A hidden case needs a name"],
    ["cases:\n  - hidden: yes", '2:13 "hidden" must be true or false'],
    ["cases:\n  - returns: 1", '2:5 "returns" needs a "call"'],
    ["cases:\n  - name: a\n  - name: a", '3:11 This part already has a check named "a"'],
    [
      "file: progam\ncases: [{}]",
      '1:7 The assignment has no file "progam". Did you mean "program"?',
    ],
    ["call: f\ncases:\n  - { args: { a: 1 }, after: { b: 2 } }", '3:32 There is no argument "b"'],
    [
      "cases:\n  - hint: { extra-lines: a }",
      '2:13 Unknown finding code "extra-lines". Did you mean "extra-line"?',
    ],
    [
      "call: f\ncases:\n  - returns: !tupel [1]",
      "3:14 Text that starts with ! must be in quotes. Did you mean the tag !tuple?",
    ],
    ["call: f\ncases:\n  - returns: !set 1", "3:14 !set goes before a list"],
    ["call: f\ncases:\n  - returns: !int 1.5", "3:19 !int goes before a whole number"],
    ['call: f\ncases:\n  - returns: !regex "("', "3:21 This is not a valid regular expression"],
    ["call: f\ncases:\n  - args: [!any ]", "cannot be given to a program"],
    ["cases:\n  - { run: f(1, 2), returns: 3 }", "text that holds a comma must be in quotes"],
    ["cases:\n  - run: { pyton: f() }", '2:12 Unknown key "pyton". Did you mean "python"?'],
    ["cases:\n  - { run: f(), message: a }", '2:17 "message" needs "throws"'],
    ["cases:\n  - { steps: [{ run: a }], returns: 1 }", '2:28 "returns" cannot go with "steps"'],
    ["cases:\n  - steps: [{ transcript: a }]", '2:13 A step needs a "run" or a "call"'],
    ["cases:\n  - steps: [{ run: a, retuns: 1 }]", 'Did you mean "returns"?'],
    ["cases:\n  - exit: non-zero", '2:11 "exit"'],
    ["cases:\n  - given: { ../a: b }", "2:14 Name a file within the working folder"],
    ["cases:\n  - given: { a: !file main.yml }", 'Did you mean "main.yaml"?'],
    ["call: f\ncases:\n  - throws: error", '3:13 "throws" cannot be "error"'],
    [
      `a: &a [1]\n${[..."abcdefgh"].map((name, index) => `${"bcdefghi"[index]}: &${"bcdefghi"[index]} [${`*${name}, `.repeat(9)}]\n`).join("")}`,
      "1:1 The file nests or repeats itself too much",
    ],
  ])("in the fixture %j", (fixture, expected) => {
    expect(problems(SPEC, fixture)).toEqual([expect.stringContaining(expected)]);
  });

  test.each([
    [SPEC.replace("1", "2"), '1:10 "version": this grader reads version 1'],
    [SPEC.replace("title: Tiny\n", ""), '1:1 "title" is missing'],
    [SPEC.replace("program", "program.ts"), "3:9"],
    [SPEC.replace("10", "ten"), '5:25 "points" must be a number'],
    [`${SPEC}  - { id: extra, points: 1 }`, '6:5 The part "extra" has no checks'],
    [`${SPEC}banned: { forloop: 1 }`, '6:11 Unknown ban "forloop". Did you mean "for-loop"?'],
    [
      SPEC.replace("10", "10, checks: [{ rule: coments }]"),
      'Unknown rule "coments". Did you mean "comments"?',
    ],
    [
      SPEC.replace("10", "10, checks: [{ rule: must-call, call: [f] }]"),
      'Unknown key "call". Did you mean "calls"?',
    ],
  ])("in the assignment %j", (spec, expected) => {
    expect(problems(spec, FIXTURE)).toEqual([expect.stringContaining(expected)]);
  });

  test("deep nesting is refused", () => {
    expect(
      problems(SPEC, `call: f\ncases: [{ returns: ${"[".repeat(20_000)}${"]".repeat(20_000)} }]`),
    ).toHaveLength(1);
  });
});

test("comments, anchors and numbered labels are read as written", () => {
  const fixture =
    'call: f  # the function\ncases:\n  - args: &same { b: !chars "é🟩", 1: 2 } # labels\n    returns: 4 # sum\n  - { args: *same, after: { 1: 3 } }';
  const { cases } = loadAssignment(course(SPEC, fixture), "tiny");
  const written = cases.map(({ steps: [step] }) =>
    [step.returns ?? NONE, ...step.after].map(valueText),
  );
  expect(written).toEqual([
    ["4", '!chars "é🟩"', "2"],
    ["null", '!chars "é🟩"', "3"],
  ]);
});

test.each<[string, (text: string) => string | Uint8Array]>([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a BOM", (text) => `\uFEFF${text}`],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["no final line break", (text) => text.trimEnd()],
])("files saved with %s read the same", (_, save) => {
  const [loaded] = loadAssignment(course(save(SPEC), save(FIXTURE)), "tiny").cases;
  expect(loaded).toMatchObject({
    name: "é",
    steps: [{ transcript: [{ text: "Name: ", typed: "Zoë" }, { text: "Hi " }] }],
  });
});

test("any dialogue that is written as a transcript reads back the same", () => {
  const text = (extra: string[]) =>
    fc
      .array(
        fc.constantFrom(
          "a",
          " ",
          "<",
          ">",
          "<<",
          ">>",
          "␣",
          "#",
          ": ",
          "🟩",
          "...",
          "- ",
          ...extra,
        ),
        {
          maxLength: 6,
        },
      )
      .map((pieces) => pieces.join(""));
  const printed = text(["\t", "\x1b", "\u2028", "\uFEFF"]);
  const line = fc.record({ text: printed, typed: text([]) }, { requiredKeys: ["text"] });
  const dialogue = fc
    .tuple(fc.array(line, { maxLength: 5 }), printed)
    .map(([lines, last]): Line[] =>
      last.length % 3 === 1 ? [...lines, { text: last, open: true }] : lines,
    );
  fc.assert(
    fc.property(dialogue, (lines) => {
      const files = [
        textFile(
          "specs/a/assignment.yaml",
          "version: 1\ntitle: A\nfiles: [a]\nparts: [{ id: main, points: 1 }]",
        ),
        textFile(
          "fixtures/a/main.yaml",
          `cases: [{}]\n${yamlText({ transcript: transcriptField(lines) })}`,
        ),
      ];
      expect(readCourse(listedCourse(files))[0].cases[0].steps[0].transcript).toEqual(lines);
    }),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500) },
  );
});
