import { expect, test } from "vitest";
import { withRunnable } from "../../../../run/prepare.js";
import { runCases } from "../../../../run/run-cases.js";
import { trialRunner } from "../../../../run/trials.js";
import { assembleCopy } from "../../../../submissions/work-copy.js";
import { tableOf } from "../../../../testing/conformance.js";
import { runInMemory } from "../../../../testing/memory-host.js";
import { executor, tinyAssignment, workFor } from "../../../../testing/work.js";

const SOURCE = `import { one, two } from "./lib";
const base: number[] = [one(), two()];
function f(): unknown {
  let total = one();
  while (total < 3) total += 1;
  return [total, base, "word"];
}`;
const FILES = { "program.ts": SOURCE, "lib.ts": "export const one = () => 1, two = () => 2;" };

function tryEdit(from: string, replacement: string) {
  const start = SOURCE.indexOf(from);
  const edit = {
    start,
    end: start + from.length,
    replacement,
    at: { file: "program.ts", line: 1 },
  };
  const trial = { edits: [edit], budget: 100, abandons: false };
  return runInMemory(FILES, "f()", { trial, replace: { word: "given", other: "also given" } });
}

test.each([
  ["[one(), two()]", "[two()]", [3, [2], "given"]],
  ["const base: number[] = [one(), two()];", "let base: number = 5;", [3, 5, "given"]],
  ["while", "if", [2, [1, 2], "given"]],
  ["total += 1", "total += two() * two()", [5, [1, 2], "given"]],
  ["word", "other", [3, [1, 2], "also given"]],
])("%j can be tried as %j", async (from, to, value) => {
  expect((await tryEdit(from, to)).value).toEqual(value);
});

test.each([
  ["total += 1", "total += 0", { kind: "over-limit", limit: "lines" }],
  ["total += 1", "total +=", { kind: "not-run", reason: { kind: "syntax-error" } }],
])("%j as %j ends the trial", async (from, to, ending) => {
  expect((await tryEdit(from, to)).ending).toMatchObject(ending);
});

test.each(tableOf("javascript"))("an unedited trial of $name is its real run", async (program) => {
  const { source, inputs, beside } = program;
  const path = /^(import|export|for await) /m.test(source) ? "program.mjs" : "program.js";
  const cases = [{ transcript: inputs.map((typed) => ({ in: typed })) }];
  const work = workFor(tinyAssignment(JSON.stringify({ cases })), { [path]: source, ...beside });
  const [testCase] = work.assignment.cases;
  const trial = { edits: [], budget: 1e6, abandons: false, traces: "variables" as const };
  await withRunnable(work, assembleCopy(work), { executor, trials: true }, async (runnable) => {
    const [real] = await runCases(runnable, [testCase]);
    const [tried] = await trialRunner(runnable)([{ testCase, trial }]);
    expect({ ...tried, trace: undefined }).toEqual(real);
  });
});
