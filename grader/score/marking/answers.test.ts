import fc from "fast-check";
import { expect, test } from "vitest";
import type { Grade } from "../../model/results/grade.js";
import type { Entry } from "../../model/results/marking.js";
import { Ledger } from "./ledger.js";
import { Marking } from "./marked.js";

/** Three checks of ten points each. */
function gradeFailing(failed: string, more: Partial<Grade> = {}, ids = "abc"): Grade {
  const checks = [...ids].map((id) => ({ id, maxScore: 10, score: failed.includes(id) ? 0 : 10 }));
  const score = 30 - 10 * failed.length - (more.deductions ?? 0);
  const parts = [{ id: "main", kind: "automatic", checks }];
  return {
    student: "sam",
    score,
    maxScore: 30,
    deductions: 0,
    extraCredit: 0,
    hiddenPending: 0,
    parts,
    ...more,
  } as Grade;
}

function answer(id: string, points: number, more: object = {}): Entry {
  const students = [{ student: "sam", points, cost: 10, score: 10, work: "w" }];
  const words = { mistake: "m", title: "M", text: "Mind this", upTo: points, checks: ["a"] };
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
  expect(marked([answer("1", 8), answer("2", 8, { mistake: "n", checks: ["b"] })]).total).toBe(26);
});

test("a ban's deduction can be given back", () => {
  const entry = answer("1", 3, { checks: ["deductions"] });
  expect(marked([entry], gradeFailing("", { deductions: 3 }), "new").total).toBe(30);
  expect(marked([entry], gradeFailing("a"), "new").total).toBe(20);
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
