import { expect, test } from "vitest";
import type { CaseOutcome } from "../model/results/verdict.js";
import { observationOf } from "../testing/observations.js";
import { tinyAssignment } from "../testing/work.js";
import { outcomesOf } from "./outcomes.js";

test.each<[string, CaseOutcome[], number[]]>([
  ["{ call: f, returns: 1 }, { call: f, returns: null }", ["failed", "passed"], [0, 0]],
  ["{ call: f, returns: 1 }, { call: f, returns: null }", ["slipped", "passed"], [0.5, 1]],
  ["{ run: f(), returns: 1 }, { run: g(), throws: any }", ["failed", "passed"], [0, 0]],
  ["{ run: f(), returns: 1 }, { run: g(), returns: !any }", ["failed", "passed"], [0, 0]],
  ["{ transcript: a }, { exit: 1 }", ["failed", "passed"], [0, 0]],
  ["{ transcript: a }, { writes: { a: b } }", ["failed", "passed"], [0, 1]],
  [
    "{ run: f(), returns: 1 }, { steps: [{ run: a, throws: any }, { run: b, returns: 2 }] }",
    ["failed", "passed"],
    [0, 1],
  ],
])("of %s, with %j, each earns %j", (written, outcomes, shares) => {
  const assignment = tinyAssignment(`cases: [${written}]`, { rest: "slipCredit: 0.5" });
  const cases = assignment.cases.map((testCase, index) => ({
    testCase,
    outcome: outcomes[index],
    observation: observationOf({}),
    steps: [],
  }));
  expect(
    outcomesOf(assignment, { cases, source: [], unattached: [] }).map(({ share }) => share),
  ).toEqual(shares);
});
