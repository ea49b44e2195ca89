/** Turns each plain test of a suite into cases, and proves them on the reference. */

import { bareStep, type Case, snippetsOf } from "../../../model/course/case.js";
import { lastEnding, type Observation } from "../../../model/running/observation.js";
import type {
  Code,
  PlainCode,
  WrittenSuite,
  WrittenTest,
} from "../../../model/source/written-tests.js";
import { showValue } from "../../../model/values/show.js";
import type { Value } from "../../../model/values/value.js";
import { blankCase, passes, perform } from "../../../pipeline/generating/perform.js";
import { type RunnableWork, withSnippets } from "../../../run/prepare.js";
import { unique } from "../../../support/collections.js";
import { SuiteNames } from "./names.js";
import { NotPlain, TestPlan } from "./plan.js";
import { constantsOf, stepsOf } from "./steps.js";

export interface Conversion {
  test: WrittenTest;
  /** One, or one for each row of its table. */
  cases: Case[];
  /** Why it stays in the suite, to follow the word "it". */
  left?: string;
  /** The reference gives another result than the test expects. */
  disagrees?: boolean;
  plans: TestPlan[];
}

const MOST_ROWS = 1000;
/** A test that passes by chance is no proof. */
const SEEDS = [1, 101];

/** `tests` are those of the suite that are to be tried. */
export async function convert(
  reference: RunnableWork,
  suite: WrittenSuite,
  tests: WrittenTest[],
  settings: Partial<Case>,
): Promise<Conversion[]> {
  const { assignment, language } = reference.work;
  const { statements, functions } = await reference.inspection.outline();
  const defined = [
    ...statements.flatMap(({ defines }) => defines),
    ...functions.flatMap(
      ({ name, owner, topLevel, provided }) => owner ?? (topLevel && !provided ? name : []),
    ),
  ];
  const names = new SuiteNames(suite, assignment, language.dialect, defined);
  const base = { file: names.file, ...settings };
  const terminator = language.editSyntax?.terminator ?? "";
  const conversions = tests.map(
    (test): Conversion => ({ test, cases: [], plans: [], left: test.obstacle }),
  );
  const forEachLeft = (act: (conversion: Conversion) => void): void => {
    for (const conversion of conversions.filter(({ left }) => left === undefined))
      try {
        act(conversion);
      } catch (error) {
        if (!(error instanceof NotPlain)) throw error;
        conversion.left = error.message;
      }
  };
  const planOf = (test: WrittenTest, row: PlainCode[]): TestPlan =>
    new TestPlan(test, row, names, suite.sharesGlobals);

  const tables = new Map<WrittenTest, string>();
  forEachLeft(({ test }) => {
    const rows: Code | undefined = test.table && { node: test.table.rows };
    const plan =
      rows && planOf({ ...test, body: [{ kind: "code", code: rows, declares: [] }] }, []);
    if (plan && !plan.isConstant(rows)) throw new NotPlain("has a table that is not plain values");
    if (plan) tables.set(test, plan.standalone(rows, terminator));
  });
  const tableValues = await valuesOf([...tables.values()], reference, base);
  forEachLeft((conversion) => {
    const { test } = conversion;
    const rows = test.table
      ? rowsOf(test.table.names, tableValues.get(tables.get(test) ?? ""), reference, suite)
      : [[]];
    conversion.plans = rows.map((row) => planOf(test, row));
    for (const plan of conversion.plans) plan.check();
  });

  const plans = conversions.flatMap(({ plans: own, left }) => (left === undefined ? own : []));
  const values = await valuesOf(
    plans.flatMap((plan) => constantsOf(plan).map((part) => plan.standalone(part, terminator))),
    reference,
    base,
  );
  // To a language with no integers of its own, a fixture's 1 is never a `bigint`.
  const isStatable = (source: string): boolean =>
    suite.sharesGlobals || !JSON.stringify(values.get(source) ?? "").includes('"kind":"int"');
  forEachLeft((conversion) => {
    conversion.cases = conversion.plans.map((plan, index) => {
      const evaluated = (part: Code): Value | undefined => {
        const source = plan.standalone(part, terminator);
        return isStatable(source) ? values.get(source) : undefined;
      };
      const name = caseName(conversion.test, index);
      return blankCase(assignment, stepsOf(plan, evaluated), { ...base, name });
    });
  });
  await prove(
    conversions.filter(({ left }) => left === undefined),
    reference,
  );
  return conversions;
}

/** A row goes by its number, since its values may be secret. */
export function caseName({ name, table }: WrittenTest, row = 0): string {
  return table ? `${name.replace(/ ?(%[sdifjop#]|\$[\w#]+)/g, "")} ${row + 1}`.trim() : name;
}

/** By their sources. The language itself reads them. */
async function valuesOf(
  all: string[],
  reference: RunnableWork,
  base: Partial<Case>,
): Promise<Map<string, Value>> {
  const sources = unique(all);
  const runs = sources.map((source) => ({
    testCase: blankCase(reference.work.assignment, [bareStep({ kind: "run", source })], base),
  }));
  const seen = await perform(await withSnippets(reference, sources), runs);
  return new Map(
    seen
      .map(lastEnding)
      .flatMap((ending, index) =>
        ending.kind === "returned" ? [[sources[index] ?? "", ending.value]] : [],
      ),
  );
}

function rowsOf(
  names: string[],
  table: Value | undefined,
  { work }: RunnableWork,
  { sharesGlobals }: WrittenSuite,
): PlainCode[][] {
  if (
    !table ||
    !("items" in table) ||
    table.items.length > MOST_ROWS ||
    JSON.stringify(table).includes('"opaque"')
  )
    throw new NotPlain("has a table that is not plain values");
  return table.items.map((row) =>
    names.map((name, index): PlainCode => {
      const isSpread = "items" in row && (names.length > 1 || !sharesGlobals);
      const entry =
        "entries" in row && !sharesGlobals
          ? row.entries.find(({ key }) => "text" in key && key.text === name)
          : undefined;
      const value = (isSpread ? row.items[index] : (entry?.value ?? row)) ?? { kind: "undefined" };
      const code = {
        before: `${sharesGlobals ? "" : "const "}${name} = `,
        after: showValue(value, work.language.dialect),
      };
      return { kind: "code", code, declares: [name] };
    }),
  );
}

async function prove(conversions: Conversion[], reference: RunnableWork): Promise<void> {
  const cases = conversions.flatMap((each) => each.cases);
  const ready = await withSnippets(reference, snippetsOf(cases, reference.work.language.id));
  const seen = await perform(
    ready,
    cases.flatMap((testCase) => SEEDS.map((seed) => ({ testCase, seed }))),
  );
  for (const conversion of conversions) {
    const runs = conversion.cases.flatMap((testCase) =>
      seen.splice(0, SEEDS.length).map((run): [Case, Observation] => [testCase, run]),
    );
    const [, failed] = runs.find(([testCase, run]) => !passes(reference, testCase, run)) ?? [];
    if (!failed) continue;
    const { kind } = lastEnding(failed);
    conversion.disagrees = kind === "returned" || kind === "threw";
    conversion.left = conversion.disagrees
      ? "fails on the reference as a case"
      : kind === "not-run"
        ? "needs more than a case can give it"
        : "meets a limit as a case";
  }
}
