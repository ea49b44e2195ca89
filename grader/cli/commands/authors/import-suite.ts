/** `grade import` of a file of tests. */

import { basename } from "node:path";
import { type Conversion, caseName, convert } from "../../../author/import/suites/convert.js";
import { planExceptions, planSuite, saveCases } from "../../../author/import/suites/save.js";
import { blankCase } from "../../../author/record/perform.js";
import { choosePart } from "../../../author/record/save-case.js";
import { bareStep, type Case } from "../../../model/course/case.js";
import { closenessOf, type Suite, settingsFor } from "../../../model/course/suite.js";
import type { WrittenSuite, WrittenTest } from "../../../model/source/written-tests.js";
import type { RunnableWork } from "../../../run/prepare.js";
import { visible } from "../../../support/characters.js";
import { unique } from "../../../support/collections.js";
import { plural } from "../../../support/words.js";
import { EXIT, printLines } from "../../output.js";
import { type SavingFlags, settingsFrom } from "./saving-cases.js";

export async function importSuite(
  reference: RunnableWork,
  { path, source, written }: { path: string; source: string; written: WrittenSuite },
  flags: SavingFlags & { unskip?: boolean },
): Promise<number> {
  const { assignment } = reference.work;
  const suite = assignment.suites.find(
    (each) => basename(each.path) === basename(path) && each.source === source,
  );
  const anyCase = blankCase(assignment, [bareStep({ kind: "import" })], {});
  const part = suite?.part ?? choosePart(assignment, anyCase, flags.part);
  const unskip = suite
    ? suite.unskip
    : (flags.unskip ?? written.tests.some(({ skipped }) => skipped === "to-switch-on"));
  const isDone = (test: WrittenTest): boolean =>
    suite?.except.some(({ name }) => closenessOf(name, test.name) > 0) ??
    assignment.cases.some((each) => each.part === part && each.name === caseName(test));
  const open = written.tests.filter((test) => !isDone(test));
  const tried = open.filter(({ skipped }) => unskip || !skipped);

  const { name: _name, ...settings } = settingsFrom(reference, flags);
  const shared = suite && {
    given: suite.given,
    seed: suite.seed,
    ...(suite.file !== assignment.files[0]?.name && { file: suite.file }),
  };
  const conversions = await convert(reference, written, tried, { ...settings, ...shared, part });
  for (const each of conversions)
    if (
      each.test.table &&
      suite?.settings.some(
        ({ name }) => !written.tests.some((test) => closenessOf(name, test.name) > 0),
      )
    )
      each.left ??= "may have settings for single rows";
  const moved = conversions.filter(({ left }) => left === undefined);
  const left = conversions.filter((each) => !moved.includes(each));
  const cases = withFreeNames(
    moved.flatMap((each) => casesOf(each, suite)),
    assignment.cases,
  );
  const except = unique(moved.map(({ test }) => test.name));

  const lines = left.map(
    ({ test, left: why }) => `${path}:${test.line}: Left "${test.name}": it ${why}.`,
  );
  if (open.length > tried.length)
    lines.push(
      `Passed over ${plural(open.length - tried.length, "skipped test")}. To take those too, ${suite ? 'add "unskip: true" to the fixture' : "add --unskip"}.`,
    );
  if (open.length < written.tests.length)
    lines.push(
      `Passed over ${plural(written.tests.length - open.length, "test")}, imported before.`,
    );
  const isNew = !suite && left.length > 0;
  const done = written.tests.filter(isDone).map(({ name }) => name);
  const fields = {
    part,
    unskip: unskip || undefined,
    hint: flags.hint,
    hidden: flags.hidden,
    except: [...done, ...except],
  };
  const addSuite = isNew ? planSuite(assignment, path, source, fields) : undefined;
  const updateSuite =
    suite && cases.length > 0
      ? planExceptions(suite, except, open.length > moved.length)
      : undefined;
  const saved =
    cases.length > 0
      ? `, in ${saveCases(assignment, part, cases, path)}. The reference passes each`
      : "";
  updateSuite?.();
  lines.push(
    `Turned ${moved.length} of ${plural(tried.length, "test")} into ${plural(cases.length, "case")}${saved}.`,
  );
  const fixture = addSuite?.() ?? suite?.definedAt.file;
  if (left.length > 0)
    lines.push(
      `The other ${left.length} ${left.length === 1 ? "stays" : "stay"} in the suite, which ${fixture} runs.`,
    );
  printLines(lines.map(visible));
  return left.some(({ disagrees }) => disagrees) ? EXIT.pointsLost : EXIT.ok;
}

/** Each keeps the weight, the hint and the secrecy that its test had. */
function casesOf({ test, cases }: Conversion, suite: Suite | undefined): Case[] {
  return cases.map((testCase) => ({ ...testCase, ...(suite && settingsFor(test.name, suite)) }));
}

function withFreeNames(cases: Case[], others: Case[]): Case[] {
  const taken = new Set(
    others.filter(({ part }) => part === cases[0]?.part).map(({ name }) => name),
  );
  return cases.map((testCase) => {
    let name = testCase.name;
    for (let number = 2; taken.has(name); number++) name = `${testCase.name} ${number}`;
    taken.add(name);
    return { ...testCase, name };
  });
}
