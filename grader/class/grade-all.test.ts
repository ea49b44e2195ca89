import { expect, test, vi } from "vitest";
import { loadAssignment } from "../course/load.js";
import { folderWith } from "../testing/folders.js";
import { RIGHT, SMALL_COURSE } from "../testing/small-course.js";
import { executor, workFor } from "../testing/work.js";
import { gradeAll } from "./grade-all.js";

vi.mock("../diagnose/costs.js", () => ({
  withCosts() {
    throw new Error("The explanation fails.");
  },
}));

test("a late change to an imported file counts, even where the explanation fails", async () => {
  const work = workFor(loadAssignment(folderWith(SMALL_COURSE), "hi"), {
    "hi.ts": `import "./words"; ${RIGHT}`,
    "words.ts": "export {};",
  });
  const [early, late] = ["2026-02-01T00:00:00Z", "2026-03-02T12:00:00Z"];
  const snapshots = [early, late].map((at) => ({
    at,
    writtenAt: at,
    parents: [],
    dropped: () => [],
    holds: ({ path }) => at === late || path !== "words.ts",
  }));
  work.submission.history = {
    commit: { id: "c0ffee", at: late },
    snapshots: async () => snapshots,
  };
  const { grades } = await gradeAll([work], { executor, jobs: 1 });
  expect(grades).toMatchObject([{ score: 10, findings: [], late: { percent: 10 } }]);
});
