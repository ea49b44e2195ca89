import { expect, test } from "vitest";
import type { CaseRunner } from "../model/results/experiments.js";
import type { CaseOutcome, Verdict } from "../model/results/verdict.js";
import type { Ending } from "../model/running/observation.js";
import { observationOf } from "../testing/observations.js";
import { tinyAssignment } from "../testing/work.js";
import { findSwaps, swapCandidates } from "./swaps.js";

function verdictsFor(fixture: string, outcome: CaseOutcome, ending?: Ending): Verdict[] {
  const observation = observationOf(ending ? { ending } : {});
  return tinyAssignment(fixture).cases.map((testCase) => ({
    testCase,
    outcome,
    observation,
    steps: [],
  }));
}

test.each<[string, CaseOutcome, Ending | undefined, number]>([
  ["[1, 2, 3]", "failed", undefined, 3],
  ["[1]", "failed", undefined, 0],
  ["[1, 2, 3, 4, 5]", "failed", undefined, 0],
  ["[1, 2]", "passed", undefined, 0],
  ["[1, 2]", "failed", { kind: "looped", loop: { file: "a", line: 1 } }, 0],
])("arguments %s that %s (%j) call for %i trials", (args, outcome, ending, count) => {
  expect(
    swapCandidates(verdictsFor(`cases: [{ call: f, args: ${args} }]`, outcome, ending)),
  ).toHaveLength(count);
});

test("a swap counts only if every case then works", async () => {
  const verdicts = verdictsFor("call: f\ncases: [{ args: [1, 2] }, { args: [3, 4] }]", "failed");
  const runnerPassing = (most: number): CaseRunner => ({
    run: async (cases) =>
      cases.map((_, index) => ({ ...verdicts[0], outcome: index < most ? "passed" : "failed" })),
  });
  expect(await findSwaps(swapCandidates(verdicts), runnerPassing(1))).toEqual([]);
  expect(await findSwaps(swapCandidates(verdicts), runnerPassing(2))).toMatchObject([
    { pair: [0, 1] },
  ]);
});

test("hidden cases have no say in a swap", () => {
  const fixture = "call: f\ncases: [{ args: [1, 2] }, { name: b, hidden: true, args: [3, 4] }]";
  expect(swapCandidates(verdictsFor(fixture, "failed"))).toMatchObject([{ cases: { length: 1 } }]);
});
