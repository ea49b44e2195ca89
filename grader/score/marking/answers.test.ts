import fc from "fast-check";
import { expect, test } from "vitest";
import type { Grade } from "../../model/results/grade.js";
import type { Entry } from "../../model/results/marking.js";
import { Ledger } from "./ledger.js";
import { Marking } from "./marked.js";

/** Three checks of ten points each: the first two in the part `main`. */
function gradeFailing(failed: string, more: Partial<Grade> = {}, ids = "abc"): Grade {
  const partOf = (id: string, own: string) => {
    const checks = [...own].map((name) => ({
      id: `${id}/${name}`,
      maxScore: 10,
      score: failed.includes(name) ? 0 : 10,
    }));
    return {
      id,
      kind: "automatic",
      checks,
      score: 10 * checks.filter(({ score }) => score).length,
    };
  };
  const { deductions = 0 } = more;
  return {
    student: "sam",
    score: Math.max(30 - 10 * failed.length - deductions, 0),
    maxScore: 30,
    deductions,
    extraCredit: 0,
    hiddenPending: 0,
    parts: [partOf("main", ids.slice(0, 2)), partOf("rest", ids.slice(2))],
    findings: [{ code: "banned/break", cost: deductions }],
    detail: { sources: [{ path: "a.py", text: 'print("Helo, world")' }] },
    ...more,
  } as Grade;
}

function answer(
  id: string,
  points: number,
  more: object = {},
  earned: object = { main: 0 },
): Entry {
  const anchor = {
    file: "a.py",
    line: 1,
    endLine: 1,
    quote: ['print("Helo, world")'],
    above: [],
    below: [],
    within: "",
  };
  const students = [{ student: "sam", points, cost: 10, earned, work: "w", anchor }];
  const words = { mistake: "m", title: "M", text: "Mind this", upTo: points, checks: ["main/a"] };
  return {
    kind: "answer",
    id,
    by: id,
    at: id,
    after: [],
    ...words,
    students,
    leftOut: [],
    ...more,
  };
}

const marked = (entries: Entry[], grade = gradeFailing("ab"), work = "w") =>
  new Marking(new Ledger(entries), new Map()).apply(grade, work);
const leftOut = { students: [], leftOut: ["sam"] };

test.each<[string, Grade, string, number, string?]>([
  ["as it was", gradeFailing("ab"), "w", 18],
  ["with its checks renamed", gradeFailing("xy", {}, "xyz"), "w", 18],
  ["with them renamed, and another part lost", gradeFailing("xyz", {}, "xyz"), "w", 8],
  ["once a fixture is mended for another mistake", gradeFailing("a"), "w", 28],
  [
    "resubmitted without its line",
    gradeFailing("ab", { detail: { sources: [], transcripts: [] } }),
    "new",
    10,
    "work",
  ],
  ["whose ban had nothing to take", gradeFailing("abc", { deductions: 3 }), "w", 5],
  ["late", gradeFailing("ab", { late: { percent: 50, penalty: 0 } }), "w", 9],
  ["resubmitted with the other mistake mended", gradeFailing("a"), "new", 28, "work"],
  ["resubmitted with this one mended", gradeFailing("b"), "new", 20, "work"],
  ["once a mended fixture passes it", gradeFailing("b"), "w", 20, "loss"],
])("8 points back, on work %s", (_, grade, work, total, changed) => {
  expect(marked([answer("1", 8)], grade, work)).toMatchObject({
    score: grade.score,
    total,
    answers: [{ changed }],
  });
});

test("a point is given back once, even where the search has renamed the mistake", () => {
  expect(marked([answer("1", 8), answer("2", 8, { mistake: "other" })]).total).toBe(20);
  expect(marked([answer("1", 8), answer("2", 8, { mistake: "n", checks: ["main/b"] })]).total).toBe(
    26,
  );
});

test("a ban's deduction can be given back", () => {
  const entry = answer("1", 3, { checks: ["banned/break"] }, {});
  expect(marked([entry], gradeFailing("", { deductions: 3 }), "new").total).toBe(30);
  expect(marked([entry], gradeFailing("a")).total).toBe(20);
  expect(marked([entry], gradeFailing("abc", { deductions: 3 })).total).toBe(0);
});

test("two copies' answers count once where they agree, and hold the total back where they do not", () => {
  expect(marked([answer("1", 8), answer("2", 8)])).toMatchObject({
    total: 18,
    remarks: [{ text: "Mind this" }],
  });
  expect(marked([answer("1", 8), answer("2", 5)]).total).toBeNull();
  expect(
    marked([answer("1", 8), answer("2", 5), answer("3", 5, { after: ["1", "2"] })]).total,
  ).toBe(15);
});

test("a change for one student leaves the others alone, in any order of merging", () => {
  const forOther = answer("2", 0, { students: [], leftOut: ["kim"], after: ["1"] });
  const undo = { kind: "undo", of: "3", id: "4", by: "3", at: "4", after: [] } as Entry;
  const entries = [answer("1", 8), forOther, answer("3", 0, { ...leftOut, after: ["1"] })];
  const orders = fc.shuffledSubarray(entries, { minLength: 3 });
  fc.assert(
    fc.property(orders, (some) => {
      expect(marked(some)).toMatchObject({ total: 10, remarks: undefined });
      expect(marked([undo, ...some]).total).toBe(18);
    }),
    { seed: 1, numRuns: 12 },
  );
});

test("a student is not told the title of what only hidden cases show", () => {
  expect(marked([answer("1", 8, { hidden: true })]).answers).toEqual([{ mistake: "m", points: 8 }]);
});
