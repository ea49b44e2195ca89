/** Tells the instructor what a page leaves for their own run. */

import { OFFERED_MODULES as OF_PYTHON } from "../../../languages/python/browser/python-facts.js";
import { OFFERED_MODULES as OF_NODE } from "../../../languages/typescript/browser/node-facts.js";
import { BUNDLED_LIBRARIES } from "../../../languages/typescript/code.js";
import type { Assignment } from "../../../model/course/assignment.js";
import { type Check, isTest } from "../../../model/course/case.js";
import type { Language } from "../../../model/language.js";
import { round } from "../../../model/results/points.js";
import { formatPlace } from "../../../model/source/place.js";
import { referenceWorks } from "../../../pipeline/reference.js";
import { LANGUAGE_NAMES } from "../../../student-page/course.js";
import { reasonToLeave } from "../../../student-page/left-checks.js";
import { assembleCopy } from "../../../submissions/work-copy.js";
import { groupBy, sum } from "../../../support/collections.js";
import { listOf, plural } from "../../../support/words.js";

const OFFERED: Record<string, readonly string[]> = {
  typescript: [...OF_NODE, ...BUNDLED_LIBRARIES],
  python: OF_PYTHON,
};
const MOST_NAMED = 3;

export async function leftLines(assignment: Assignment, language: Language): Promise<string[]> {
  const { id, suites, sourceChecks, parts, packages } = assignment;
  const own = suites.filter((suite) => suite.language === language.id).map((suite) => suite.id);
  const cases = assignment.cases.filter(
    ({ steps: [{ action }] }) => action.kind !== "test" || own.includes(action.suite),
  );
  const all = [...cases, ...sourceChecks, ...assignment.withheld];
  const pointsOf = ({ part, weight }: Check): number =>
    ((parts.find((each) => each.id === part)?.points ?? 0) * weight) /
    (sum(all, (check) => (check.part === part ? check.weight : 0)) || 1);
  const visible = [...cases, ...sourceChecks].filter(({ hidden }) => !hidden);
  const left = [...groupBy(visible, (check) => reasonToLeave(check, language.id))].flatMap(
    ([reason, checks]) => {
      const names =
        checks.length > MOST_NAMED
          ? plural(checks.length, "check")
          : listOf(checks.map((it) => it.id));
      const partsOf =
        checks.length > MOST_NAMED
          ? ` of ${listOf([...groupBy(checks, (it) => it.part).keys()])}`
          : "";
      return reason
        ? `${names}${partsOf}, for ${plural(round(sum(checks, pointsOf)), "point")}. ${reason}`
        : [];
    },
  );
  const lacking = [
    ...(packages[language.id] ?? []),
    ...(await lackingImports(assignment, language)),
  ];
  if (lacking.length > 0 && !cases.every(isTest))
    left.push(`each case that needs ${listOf(lacking, "or")}.`);
  return left.map((line) => `  ${id} in ${LANGUAGE_NAMES[language.id]}: ${line}`);
}

/** The standard modules that the reference imports, and that a page does not offer. */
async function lackingImports(assignment: Assignment, language: Language): Promise<string[]> {
  const [reference] = referenceWorks(assignment, [language]);
  if (!reference) return [];
  const needs = { typeCheck: false, replaceable: [], runOnly: true };
  const { partialOutline } = await language.inspect(assembleCopy(reference), needs);
  const isOffered = (module: string): boolean =>
    OFFERED[language.id]?.includes(module.replace(/^node:|\..*/g, "")) ?? false;
  return partialOutline.imports
    .filter(({ module, target }) => target.kind === "library" && !isOffered(module))
    .map(
      ({ module, at }) =>
        `${module} (as the reference does, at ${formatPlace({ file: at.file, line: at.line })})`,
    );
}
