/** A program must do in the page just what it does on a terminal, or be left for the instructor. */

import { describe, expect, test } from "vitest";
import { caseFields } from "../course/write/case-fields.js";
import { yamlText } from "../course/yaml/text.js";
import { plainLine } from "../model/running/dialogue.js";
import { withRunnable } from "../run/prepare.js";
import { runCases } from "../run/run-cases.js";
import { assembleCopy } from "../submissions/work-copy.js";
import { once } from "../support/once.js";
import { BROWSERS } from "../testing/browser.js";
import { tableOf, workOf } from "../testing/conformance.js";
import {
  browsersFor,
  checkerIn,
  expectSameOrLeft,
  gradeOnTerminal,
  IS_THOROUGH,
  pageMaker,
} from "../testing/student-page.js";
import { executor } from "../testing/work.js";

/** Why a page may leave a program. All the others must run in it. */
const MAY_BE_LEFT = [
  /`(process.nextTick|setImmediate|console.table|fetch|os.EOL|fs.promises|child_process.execSync)`/,
  /a `write` that is given a callback|readableEncoding|deeper than this browser allows/,
  /`(threading|concurrent|multiprocessing|asyncio|subprocess|os.system|os.fork|msvcrt|ast|js)`/,
  /The order of a set|may word this `ZeroDivisionError`|`(replace|argparse)`/,
  /a `sort` whose comparison|wording of this `SyntaxError`|of an iterator/,
];
/** The error that the finding quotes is in the words of the page's own Python, or of Firefox. */
const IN_OTHER_WORDS = [
  "a floor division by zero",
  "a root of less than nothing",
  "an item that is not in a list",
  "a list as a key",
  "too many values",
  "a letter that is assigned to",
  "a class without new",
];

const programs = (["javascript", "python"] as const)
  .flatMap((language) =>
    [language, `${language}-in-browser`]
      .flatMap(tableOf)
      .map((program) => ({ ...program, language })),
  )
  .map((program, index) => ({ ...program, id: `p${index}` }));

/** Cases that expect just what the program does on a terminal. One that crashes still fails. */
async function fixtureFor(program) {
  const { work } = workOf(program.language, program);
  const { cases } = work.assignment;
  const seen = await withRunnable(work, assembleCopy(work), { executor }, (it) =>
    runCases(it, cases),
  );
  const recorded = cases.map((testCase, index) => {
    const [{ dialogue, ending }] = seen[index].steps;
    const step = { ...testCase.steps[0], transcript: dialogue.map(plainLine) };
    if (ending.kind === "exited") step.exit = ending.status;
    if (ending.kind === "returned") step.returns = ending.value;
    return caseFields({ ...testCase, name: `case ${index}`, steps: [step] }, work.assignment);
  });
  return yamlText({ cases: recorded });
}

const bundled = pageMaker(async () => {
  const files = {};
  for (const program of programs) {
    files[`specs/${program.id}/assignment.yaml`] =
      "version: 1\ntitle: T\nfiles: [program]\nparts: [{ id: main, points: 10 }]\n";
    files[`fixtures/${program.id}/main.yaml`] = await fixtureFor(program);
  }
  return files;
});
const checkers = Object.fromEntries(BROWSERS.map((name) => [name, checkerIn(name, bundled)]));

test("the page is made", { timeout: 600_000 }, async () => {
  expect((await bundled()).said).toContain(`${programs.length} assignments`);
});

describe.each(programs)("in $language, $name", (program) => {
  const ofCommand = once(async () => {
    const { files } = workOf(program.language, program);
    const grade = await gradeOnTerminal((await bundled()).assignment(program.id), files, {
      quick: !IS_THOROUGH,
    });
    return { files, grade };
  });

  const browsers =
    program.language === "python" ? browsersFor(programs.indexOf(program)) : BROWSERS;
  test.each(browsers)("is the same in %s", async (browser) => {
    const { files, grade } = await ofCommand();
    const inPage = await checkers[browser](program.id, files, { quick: !IS_THOROUGH });
    if (IN_OTHER_WORDS.includes(program.name))
      for (const { findings } of [inPage, grade])
        findings[0].message = findings[0].message.split(":")[0];
    const reasons = expectSameOrLeft(inPage, grade);
    expect(
      reasons.filter((reason) => !MAY_BE_LEFT.some((words) => words.test(reason))).join(),
    ).toBe("");
  });
});
