import fc from "fast-check";
import { expect, test } from "vitest";
import { diagnose } from "../../diagnose/diagnose.js";
import { judge, standardsFor } from "../../judge/judge.js";
import { bareStep, type Case } from "../../model/course/case.js";
import { NO_EXPERIMENTS } from "../../model/results/experiments.js";
import type { Line } from "../../model/running/dialogue.js";
import { observationOf } from "../../testing/observations.js";
import { tinyAssignment, workFor } from "../../testing/work.js";
import { lineDifference } from "./difference.js";
import { fullEntry } from "./finding.js";
import { createStyle, widthOf } from "./style.js";

const style = createStyle();
const shown = (expected: string, actual: string, at: number) =>
  lineDifference(
    { expected: { text: expected }, actual: { text: actual }, at: { expected: at, actual: at } },
    65,
    style,
  );

test("the caret lines up under emoji", () => {
  expect(shown("🟩🟩⬜", "🟩🟩🟨", 4)).toEqual([
    "expected  🟩🟩⬜",
    "yours     🟩🟩🟨",
    "              ^",
  ]);
});

test("a long line is cut to a window around the difference", () => {
  const [expected = "", actual = "", caret = ""] = shown(
    `${"a".repeat(200)}X${"b".repeat(200)}`,
    `${"a".repeat(200)}Y${"b".repeat(200)}`,
    200,
  );
  expect([expected[caret.indexOf("^")], actual[caret.indexOf("^")]]).toEqual(["X", "Y"]);
  expect(widthOf(actual)).toBeLessThanOrEqual(75);
});

test("a letter of another alphabet is named", () => {
  expect(shown("a", "\u0430", 0).at(-1)).toContain("U+0430 instead of U+0061");
});

test("no report shows the same text as expected and as actual, and none passes on a control character", () => {
  const assignment = tinyAssignment("cases: [{}]");
  const outline = {
    files: [],
    functions: [],
    statements: [],
    uses: [],
    flow: { steps: [], slotCount: 1, modules: {}, recordKind: "object", iterationFunctions: [] },
    constructs: [],
    imports: [],
    variables: [],
    strings: [],
    diagnostics: [],
  };
  const work = {
    ...workFor(assignment, { "program.ts": "" }),
    entries: { program: "program.ts" },
    outline,
  };

  const piece = fc.constantFrom(
    "word",
    "Word",
    " ",
    "!",
    "7",
    "8",
    "🟩",
    "\uFE0F",
    "\u00A0",
    "\t",
    "\x1b[2J",
    "\u202E",
    "␣",
    "‹tab›",
    "«x»",
    "…",
    "x".repeat(70),
    "(a blank line)",
    "(no line here)",
    " (no line break)",
  );
  const edit = fc.record({
    at: fc.nat(8),
    remove: fc.nat(2),
    insert: fc.array(piece, { maxLength: 2 }),
  });
  const ending = fc.constantFrom<Partial<Line>>({}, {}, { typed: "x" }, { open: true });
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 8 }),
      edit,
      ending,
      fc.nat(5),
      (pieces, { at, remove, insert }, end, variant) => {
        const expected = { text: pieces.join(""), ...end };
        const text = pieces.toSpliced(at, remove, ...insert).join("");
        const changed = { text, origins: [], ...(variant === 0 ? {} : end) };
        const actual =
          variant === 1
            ? []
            : variant === 2
              ? [
                  { text, origins: [] },
                  { ...expected, origins: [] },
                ]
              : [changed];
        const first = { text: "first", origins: [] };
        const step = { ...bareStep({ kind: "program", argv: [] }), transcript: [first, expected] };
        const testCase: Case = { ...(assignment.cases[0] as Case), steps: [step] };
        const seen = observationOf({ dialogue: [first, ...actual] });
        const verdict = judge(testCase, seen, standardsFor(work));
        fc.pre(verdict.outcome !== "passed");

        const findings = diagnose(
          work,
          { cases: [verdict], source: [], unattached: [] },
          NO_EXPERIMENTS,
        );
        expect(findings.length).toBeGreaterThan(0);
        for (const finding of findings) {
          const lines = fullEntry([finding], 1, style);
          const [wanted, yours] = ["expected  ", "yours     "].map((label) =>
            lines
              .find((line) => line.startsWith(label, 5))
              ?.slice(15)
              .trimEnd(),
          );
          expect(wanted).toBeDefined();
          expect(wanted).not.toBe(yours);
          expect(lines.join("")).not.toMatch(/\p{C}/u);
        }
      },
    ),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 2000) },
  );
});
