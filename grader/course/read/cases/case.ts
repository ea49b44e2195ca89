/** Reads one case of a fixture. */

import type { Assignment } from "../../../model/course/assignment.js";
import type { Case } from "../../../model/course/case.js";
import { checkId } from "../../../model/course/check-id.js";
import { type Ignorable, INTERRUPT, typedIn } from "../../../model/running/dialogue.js";
import type { Literal } from "../../../model/values/expected.js";
import { membersOf } from "../../../model/values/value.js";
import type { KeyPath } from "../../yaml/yaml-file.js";
import { checkHint, checkStubs, fileNamed } from "../cross-checks.js";
import { stepSchema } from "../fixture-schema.js";
import { readLiteral } from "../values.js";
import { CaseKeys, type Layer } from "./case-keys.js";
import { readStep } from "./step.js";
import { readGiven, readPlainText } from "./texts.js";

/** What the cases of one fixture share. */
export interface FixtureContext {
  assignment: Assignment;
  part: string;
  defaults: Layer;
}

export function readCase(
  keys: CaseKeys,
  name: string,
  { assignment, part, defaults }: FixtureContext,
): Case {
  const { file, data } = keys;
  const byName = <Read>(paths: KeyPath[], read: (path: KeyPath) => Read): Record<string, Read> =>
    Object.fromEntries(paths.map((path) => [path.at(-1), read(path)]));
  checkHint(file, keys.pathOf("hint"), data.hint);
  checkStubs(file, keys.membersOf("stubs"), assignment);
  return {
    id: checkId(part, name),
    name,
    part,
    weight: data.weight ?? 1,
    hidden: data.hidden ?? data.withheld ?? false,
    hint: data.hint,
    definedAt: file.placeOf(keys.path),
    file:
      fileNamed(file, keys.pathOf("file"), data.file, assignment) ??
      assignment.files[0]?.name ??
      "",
    steps: stepsOf(keys, defaults, data.ignore ?? assignment.ignore),
    stubs: byName(keys.membersOf("stubs"), (path) => [
      ...membersOf<Literal>(readLiteral(file, file.nodeAt(path))),
    ]),
    replace: byName(keys.membersOf("replace"), (path) => readPlainText(file, file.nodeAt(path))),
    given: readGiven(file, keys.membersOf("given")),
    slips: data.slips ?? true,
    wildcards: data.wildcards ?? false,
    ignore: data.ignore,
    seed: data.seed,
  };
}

function stepsOf(keys: CaseKeys, defaults: Layer, ignore: Ignorable[]): Case["steps"] {
  const { file, data } = keys;
  if (!data.steps) return [readStep(keys, ignore)];
  keys.reportConflicts();
  const only = ({ path, data: all }: Layer, wanted: string[]): Layer => ({
    path,
    data: Object.fromEntries(Object.entries(all).filter(([key]) => wanted.includes(key))),
  });
  return data.steps.map((own, index, all) => {
    const path = [...keys.pathOf("steps"), index];
    const isLast = index === all.length - 1;
    const stepKeys = new CaseKeys(file, { path, data: own }, [
      only(keys.own, ["call", "within", "describe"]),
      only(
        defaults,
        Object.keys(stepSchema.shape).filter((key) => isLast || key !== "exit"),
      ),
    ]);
    if (stepKeys.data.run === undefined && stepKeys.data.call === undefined)
      file.report(path, 'A step needs a "run" or a "call".');
    if (own.exit !== undefined && !isLast)
      file.reportKey([...path, "exit"], 'Only the last step can have "exit".');
    const step = readStep(stepKeys, ignore);
    if (!isLast && typedIn(step.transcript).includes(INTERRUPT))
      file.report(stepKeys.pathOf("transcript"), "Only the last step can stop at a prompt.");
    return step;
  }) as Case["steps"];
}
