/** The samples and the planted mistakes get the command's own verdicts and first finding in the page. */

import { beforeAll, describe, expect, test } from "vitest";
import { assembleCopy } from "../submissions/work-copy.js";
import { once } from "../support/once.js";
import { BROWSERS } from "../testing/browser.js";
import { MISTAKES } from "../testing/mistakes.js";
import { findProgram } from "../testing/needs.js";
import { PYTHON_TWINS } from "../testing/python-twins.js";
import {
  browsersFor,
  builtInFiles,
  checkerIn,
  checksOf,
  expectSameOrLeft,
  gradeOnTerminal,
  IS_THOROUGH,
  pageMaker,
} from "../testing/student-page.js";
import { builtIn, edited, filesIn, pythonSolution, workFor } from "../testing/work.js";

const bundled = pageMaker(() => builtInFiles("cpuSeconds: 0.8, memoryMb: 160, loopRounds: 20000"));
const checkers = Object.fromEntries(BROWSERS.map((name) => [name, checkerIn(name, bundled)]));

const SAMPLES = {
  alice: ["wordle", "hangman", "wheel-of-fortune"],
  bob: ["wordle", "hangman"],
  carol: ["wordle", "hangman"],
  dave: ["wordle", "wheel-of-fortune"],
  erin: ["wordle", "hangman", "wheel-of-fortune"],
  frank: ["wordle", "hangman"],
};
const SEARCHED = ["bob wordle", "carol wordle", "frank hangman"];
const samples = Object.entries(SAMPLES).flatMap(([name, ids]) =>
  ids.map((id) => ({ name, id, files: filesIn(`submissions/${name}`) })),
);
const planted = (name, id, solution, { edits, without = "" }) => {
  const { [without]: _left, ...files } = edited(solution, ...edits);
  return { name, id, files };
};
const inTypescript = MISTAKES.map((each) =>
  planted(each.name, each.assignment, filesIn(`reference/${each.assignment}`), each),
);
const inPython = MISTAKES.map(({ name, assignment }) =>
  planted(`${name}, in Python`, assignment, pythonSolution(assignment), PYTHON_TWINS[name]),
);

beforeAll(() => {
  // One run of pyright then serves them all.
  for (const { id, files } of findProgram("python3") ? inPython : []) {
    const work = workFor(builtIn(id), files);
    work.language.expectTypeCheck?.(() => assembleCopy(work));
  }
});

const all = [...samples, ...inTypescript, ...inPython].map((each, index) => ({ ...each, index }));

describe.each(all)("$id: $name", ({ name, id, files, index }) => {
  const quick = !IS_THOROUGH && !SEARCHED.includes(`${name} ${id}`);
  const ofCommand = once(
    async () => await gradeOnTerminal((await bundled()).assignment(id), files, { quick }),
  );

  test.each(name in SAMPLES ? BROWSERS : browsersFor(index))(
    "is the same in %s",
    async (browser) => {
      const [inPage, expected] = [await checkers[browser](id, files, { quick }), await ofCommand()];
      const reasons = expectSameOrLeft(inPage, expected);
      expect(reasons.join()).toBe("");
      const left = checksOf(inPage).flatMap((check) => (check.left ? check.id : []));
      if (name === "alice") expect(left).toEqual([]);
      if (name === "erin") expect(left).toEqual(id === "wordle" ? ["types-and-lint/types"] : []);
    },
  );
});
