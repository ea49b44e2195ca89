import { expect, test } from "vitest";
import type { Ending, StepObservation } from "../model/running/observation.js";
import { observationOf, printed, returned, threw } from "../testing/observations.js";
import { tinyAssignment } from "../testing/work.js";
import { judge } from "./judge.js";

const exited = (status: number): Ending => ({ kind: "exited", status, stack: [] });
const three = returned({ kind: "int", text: "3" });

function verdictOn(written: string, ...steps: Partial<StepObservation>[]) {
  const [testCase] = tinyAssignment(`cases: [${written}]`).cases;
  return judge(testCase, observationOf(...steps), { ignore: [], language: "python", mistakes: [] });
}

test.each<[string, Partial<StepObservation>, boolean]>([
  ["{}", { ending: exited(0) }, true],
  ["{}", { ending: exited(1) }, false],
  ["{ exit: 1 }", { ending: exited(2) }, false],
  ["{ exit: nonzero }", { ending: exited(2) }, true],
  ["{ exit: nonzero }", {}, false],
  ["{ exit: any }", {}, true],
  ["{ exit: any }", { ending: threw(["IndexError"]) }, false],
  ["{ exit: any }", { ending: { kind: "died", status: 9 } }, false],
  ["{ exit: nonzero }", { ending: threw(["IndexError"]) }, false],
  ["{ exit: 1, transcript: !any }", { ending: threw(["IndexError"]) }, true],
  ["{ run: f(), exit: 1 }", { ending: three }, false],
  ["{ run: f() }", { ending: exited(0) }, false],
  ["{ run: f() }", { ending: three, dialogue: printed("a") }, false],
  ["{ run: f(), transcript: !any }", { ending: three, dialogue: printed("a") }, true],
  ["{ run: f(), throws: ValueError }", { ending: threw(["Full", "ValueError"]) }, true],
  ["{ run: f(), throws: Full }", { ending: threw(["ValueError"]) }, false],
  [
    "{ run: f(), throws: { python: KeyError, typescript: Error } }",
    { ending: threw(["Error"]) },
    false,
  ],
  ["{ run: f(), throws: any }", { ending: threw([]) }, true],
  ["{ run: f(), throws: any }", { ending: exited(1) }, false],
  [
    "{ run: a.f(), throws: any }",
    { ending: threw(["TypeError"], { missingMember: { name: "f" } }) },
    false,
  ],
  [
    '{ run: f(), throws: any, message: !regex ".*full" }',
    { ending: threw(["E"], { message: "is full" }) },
    true,
  ],
  [
    "{ run: f(), throws: any, message: full }",
    { ending: threw(["E"], { message: "is full" }) },
    false,
  ],
  ['{ writes: { a: "x\\n" } }', { files: { a: "x\r\n" } }, true],
  ['{ writes: { a: "x\\n" } }', { files: { a: "x" } }, false],
  ['{ writes: { a: "" } }', {}, false],
  ["{ writes: { a: !any } }", { files: { a: { base64: "AA==" } } }, true],
  ['{ writes: { a: !base64 "AA==" } }', { files: { a: { base64: "AQ==" } } }, false],
])("%s passes on %j: %s", (written, seen, passes) => {
  expect(verdictOn(written, seen).outcome).toBe(passes ? "passed" : "failed");
});

test("steps are judged up to the first that fails, and one that was never reached fails", () => {
  const written = "{ steps: [{ run: a, returns: 3 }, { run: b, returns: 4 }, { run: c }] }";
  const outcomes = (...seen: Ending[]) =>
    verdictOn(written, ...seen.map((ending) => ({ ending }))).steps.map(({ outcome }) => outcome);
  expect(outcomes(three, three, three)).toEqual(["passed", "failed"]);
  expect(outcomes(three)).toEqual(["passed", "failed"]);
});
