/** Two clones commit and pull around a due date. The model looks at their folders, and never at a graph. */

import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Grade } from "../../model/results/grade.js";
import { gradeCommand } from "../../testing/cli.js";
import { folderWith } from "../../testing/folders.js";
import { importHistory, type PlannedCommit } from "../../testing/git.js";
import { SMALL_COURSE } from "../../testing/small-course.js";

const DUE = Date.parse("2026-03-01T23:59:00-05:00");
const STEP_MS = 7 * 3_600_000;
const STUDENTS = Number(process.env.FUZZ_RUNS ?? 40);

/** So few versions that an edit is often a revert. */
const step = fc.record({
  clone: fc.constantFrom(0, 1),
  action: fc.constantFrom("program", "program", "data", "readme", "folder", "pull", "pull"),
  version: fc.integer({ min: 0, max: 2 }),
});
const story = fc.record({
  before: fc.array(step, { minLength: 1, maxLength: 8, size: "max" }),
  after: fc.array(step, { maxLength: 8, size: "max" }),
});

const START = { program: 0, data: 0, readme: 0, folder: 0 };
type State = typeof START;

const workOf = ({ program, data }: State) => `${program} ${data}`;

function filesOf({ program, data, readme, folder }: State) {
  const prefix = ["", "src/", "week 1/"][folder];
  return {
    [`${prefix}hi.py`]: `def greet(name):\n    print(open("word.txt").read().split()[0], name[:${program + 1}])\n`,
    [`${prefix}word.txt`]: `Hi ${data}`,
    "README.md": `Read me ${readme}`,
  };
}

function play({ before, after }: { before: object[]; after: object[] }) {
  let now = DUE - (before.length + 0.5) * STEP_MS;
  const commits: (PlannedCommit & { state: State })[] = [];
  const add = (state: State, parents: number[]) =>
    commits.push({ at: new Date(now).toISOString(), parents, files: filesOf(state), state }) - 1;
  const heads = [add(START, []), 0];
  /** The last commit that both clones have. */
  let shared = 0;
  const stateOf = (index: number) => commits[index].state;
  const take = ({ clone, action, version }) => {
    now += STEP_MS;
    const [own, other] = [heads[clone], heads[1 - clone]];
    if (action !== "pull") heads[clone] = add({ ...stateOf(own), [action]: version }, [own]);
    else if (other !== shared) {
      const side = (key: string) => (stateOf(own)[key] === stateOf(shared)[key] ? other : own);
      const merged = Object.fromEntries(
        Object.keys(START).map((key) => [key, stateOf(side(key))[key]]),
      );
      heads[clone] = own === shared ? other : add(merged as State, [own, other]);
      shared = other;
    }
  };
  before.forEach(take);
  /** The clones that have changed this, or both if neither has. */
  const leading = (states: State[], key: keyof State) => {
    const changed = states.filter((state) => state[key] !== stateOf(shared)[key]);
    return changed.length > 0 ? changed : states;
  };
  const standing = leading(leading(heads.map(stateOf), "program"), "data");
  const isContested =
    new Set(leading(heads.map(stateOf), "program").map(({ program }) => program)).size > 1;
  const atDue = isContested ? ["unclear"] : standing.map(workOf);
  [...after, { clone: 0, action: "pull" }, { clone: 0, action: "readme", version: 9 }].forEach(
    take,
  );

  const last = workOf(stateOf(heads[0]));
  const { at } = commits.find(({ state }) => workOf(state) === last) as PlannedCommit;
  const days = Math.max(Math.ceil((Date.parse(at) - DUE) / 86_400_000), 0);
  return { commits, atDue, now: { work: last, changedAt: at.replace(".000", ""), days } };
}

test("the work at the due date, and the lateness of the last work, are the model's", async () => {
  // Each version of the program earns other points.
  const cases = ["A", "Al", "Ada"].map((name) => ({ args: [name], transcript: `Hi ${name}` }));
  const course = folderWith({
    ...SMALL_COURSE,
    "fixtures/hi/main.yaml": JSON.stringify({ call: "greet", cases }),
  });
  const students = fc.sample(story, { seed: 20, numRuns: STUDENTS }).map((each, index) => {
    const played = play(each);
    const name = `s${String(index).padStart(5, "0")}`;
    const ids = importHistory(join(course, "repos", name), played.commits);
    const workIn = ({ commit }: Grade) =>
      workOf(played.commits[ids.indexOf(commit?.id ?? "")].state);
    return { ...played, workIn };
  });
  const asOf = async (when: string): Promise<Grade[]> => {
    const args = ["repos", "--as-of", when, "-f", "json", "--quick", "--sandbox", "off"];
    return JSON.parse((await gradeCommand(args, course)).stdout).results;
  };
  const [due, now] = await Promise.all([asOf("due"), asOf("now")]);

  expect(
    due.map((grade, index) => (grade.unclear ? "unclear" : students[index].workIn(grade))),
  ).toEqual(students.map(({ atDue }) => expect.toBeOneOf(atDue)));
  expect(due.filter(({ late }) => late)).toEqual([]);
  expect(
    now.map((grade, index) => ({
      work: students[index].workIn(grade),
      changedAt: grade.commit?.changedAt,
      days: grade.late?.days ?? 0,
    })),
  ).toEqual(students.map((student) => student.now));
  // The sample has each outcome.
  expect(new Set(due.map(({ unclear }) => unclear)).size).toBe(2);
  expect(new Set(now.map(({ late }) => late === undefined)).size).toBe(2);
}, 1_200_000);
