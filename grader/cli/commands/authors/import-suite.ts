import { caseName, convert } from "../../../author/import/suites/convert.js";
import { settleRemainder } from "../../../author/import/suites/remainder.js";
import {
  newSuite,
  planExceptions,
  planSuite,
  saveCases,
} from "../../../author/import/suites/save.js";
import { choosePart } from "../../../author/record/save-case.js";
import type { Assignment } from "../../../model/course/assignment.js";
import { bareStep, type Case } from "../../../model/course/case.js";
import { closenessOf, type Suite, settingsFor } from "../../../model/course/suite.js";
import type { WrittenSuite } from "../../../model/source/written-tests.js";
import { blankCase } from "../../../pipeline/generating/perform.js";
import type { RunnableWork } from "../../../run/prepare.js";
import { visible } from "../../../support/characters.js";
import { unique } from "../../../support/collections.js";
import { plural } from "../../../support/words.js";
import { EXIT, printLines } from "../../output.js";
import { type SavingFlags, settingsFrom } from "./saving-cases.js";

interface SuiteFile {
  path: string;
  source: string;
  written: WrittenSuite;
}

export async function importSuite(
  reference: RunnableWork,
  file: SuiteFile,
  flags: SavingFlags & { unskip?: boolean },
): Promise<number> {
  const { assignment, language } = reference.work;
  const { path, source, written } = file;
  const known = suiteWith(assignment, source);
  const suite =
    known ??
    newSuite(assignment, path, {
      source,
      language: language.id,
      part: choosePart(
        assignment,
        blankCase(assignment, [bareStep({ kind: "import" })], {}),
        flags.part,
      ),
      unskip: flags.unskip ?? written.tests.some(({ skipped }) => skipped === "to-switch-on"),
    });
  const { part, given, seed } = suite;
  const done = written.tests.filter((test) =>
    known
      ? known.except.some(({ name }) => closenessOf(name, test.name) > 0)
      : assignment.cases.some((each) => each.part === part && each.name === caseName(test)),
  );
  const open = written.tests.filter((test) => !done.includes(test));
  const tried = open.filter(({ skipped }) => suite.unskip || !skipped);

  const { name: _name, ...settings } = settingsFrom(reference, flags);
  const shared = known && {
    given,
    seed,
    ...(known.file !== assignment.files[0]?.name && { file: known.file }),
  };
  const conversions = await convert(reference, written, tried, { ...settings, ...shared, part });
  const unread = await settleRemainder(conversions, written.tests, suite, reference);
  const moved = conversions.filter(({ left }) => left === undefined);
  const left = conversions.filter((each) => !moved.includes(each));
  // Each keeps the weight, the hint and the secrecy that its test had.
  const cases = withFreeNames(
    moved.flatMap(({ test, cases: own }) =>
      own.map((each) => ({ ...each, ...(known && settingsFor(test.name, known)) })),
    ),
    assignment.cases,
  );

  const except = unique(
    [...(known ? [] : done), ...moved.map(({ test }) => test)].map(({ name }) => name),
  );
  const isAnyLeft = left.length + unread.length > 0;
  const { hint, hidden } = flags;
  const addSuite =
    !known && isAnyLeft ? planSuite(assignment, path, suite, { hint, hidden, except }) : undefined;
  const updateSuite =
    known && cases.length > 0
      ? planExceptions(known, except, isAnyLeft || open.length > tried.length)
      : undefined;
  const saved =
    cases.length > 0
      ? `, in ${saveCases(assignment, part, cases, path)}. The reference passes each`
      : "";
  updateSuite?.();
  const fixture = addSuite?.() ?? suite.definedAt.file;

  const unskipping = known ? 'add "unskip: true" to the fixture' : "add --unskip";
  const lines = [
    ...left.map(({ test, left: why }) => `${path}:${test.line}: Left "${test.name}": it ${why}.`),
    ...unread.map((name) => `${path}: Left "${name}": it is made as the suite runs.`),
    open.length > tried.length &&
      `Passed over ${plural(open.length - tried.length, "skipped test")}. To take those too, ${unskipping}.`,
    done.length > 0 && `Passed over ${plural(done.length, "test")}, imported before.`,
    `Turned ${moved.length} of ${plural(tried.length, "test")} into ${plural(cases.length, "case")}${saved}.`,
    isAnyLeft && `The rest stay in the suite, which ${fixture} runs.`,
  ];
  printLines(lines.flatMap((line) => (line ? visible(line) : [])));
  return left.some(({ disagrees }) => disagrees) ? EXIT.pointsLost : EXIT.ok;
}

/** The suite of the assignment's that a file is, wherever that file lies. */
export function suiteWith({ suites }: Assignment, source: string): Suite | undefined {
  return suites.find((each) => each.source === source);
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
