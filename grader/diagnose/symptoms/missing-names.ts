/** A function, class or method that a check uses and the student's file does not have. */

import { snippetsOf } from "../../model/course/case.js";
import { namesAskedFor } from "../../model/language.js";
import { qualifiedSpellings } from "../../model/source/call-graph.js";
import type { Inspected } from "../../model/source/inspected.js";
import { namesIn } from "../../model/source/names.js";
import { showAction } from "../../model/values/show.js";
import { getOrInsert } from "../../support/collections.js";
import { nearest } from "../../support/words.js";
import type { MissingKind } from "../problem.js";
import type { Failure } from "./failure.js";
import type { Symptom } from "./symptom.js";

const askedFor = new WeakMap<Inspected, Set<string>>();

/** Whether the handout or some check uses the name. */
export function isAskedFor(name: string, work: Inspected): boolean {
  const { assignment, language } = work;
  const names = getOrInsert(askedFor, work, () => new Set(namesAskedFor(assignment, language)));
  return name === language.dialect.main || names.has(name);
}

/** `name` may be `Class.method`. */
export function missingFunction(
  work: Inspected,
  file: string,
  name: string,
  kind: MissingKind = "function",
): Symptom {
  const { outline, language } = work;
  const entry = work.entries[file];
  const [wanted = name, owner] = (qualifiedSpellings(name, language.dialect)[0] ?? name)
    .split(".")
    .reverse();
  const own = outline.functions.filter(({ provided, at }) => !provided && at.file === entry);
  const defined = outline.statements.filter(({ at }) => at.file === entry);
  if (owner && !defined.some(({ defines }) => defines.includes(owner)))
    return missingFunction(work, file, owner, "class");

  const candidates =
    kind === "class"
      ? defined.flatMap(({ defines, at }) => defines.map((each) => ({ name: each, at })))
      : own.filter((fact) => (owner ? fact.owner === owner : fact.topLevel));
  const spare = candidates.filter((fact) => !isAskedFor(fact.name, work));
  const spareNames = spare.map((fact) => fact.name);
  const likeName = nearest(wanted, spareNames);
  const similar = spare.find((fact) => fact.name === likeName);
  const isUsedByFunction = (spareName: string): boolean =>
    outline.uses.some(
      ({ from, to }) =>
        from !== to &&
        own.some(({ id, name }) => id === to && name === spareName) &&
        own.some(({ id, name }) => id === from && name !== language.dialect.main),
    );
  const nested = owner ? undefined : own.find((fact) => fact.name === wanted && !fact.topLevel);
  return {
    problem: {
      code: "missing-function",
      name: wanted,
      kind: owner && kind === "function" ? "method" : kind,
      owner,
      nested: nested !== undefined,
      similar: similar?.name,
      // One that another function uses is a helper, and not this under another name.
      found:
        kind !== "function" || owner
          ? []
          : spare.filter((fact) => !isUsedByFunction(fact.name)).map((fact) => fact.name),
    },
    file: entry,
    line: (nested ?? similar)?.at.line,
    nature: "blocking",
    key: `function ${file} ${owner} ${wanted}`,
  };
}

/** For a name in the code of a `run` step, which is as secret as its case. */
export function missingName(failure: Failure, name: string): Symptom {
  const kind = !isCalledIn(failure, name) ? "name" : /^\p{Lu}/u.test(name) ? "class" : "function";
  return { ...missingFunction(failure.work, failure.testCase.file, name, kind), nature: "flow" };
}

export function missingMember(failure: Failure): Symptom | undefined {
  const { seen, work, testCase } = failure;
  const member = seen.ending.kind === "threw" ? seen.ending.error.missingMember : undefined;
  const owner = member && (member.owner ?? classUsedBy(failure));
  const isOwnClass = work.outline.statements.some(
    ({ defines }) => owner && defines.includes(owner),
  );
  if (!member || !isOwnClass) return undefined;
  const kind = isCalledIn(failure, member.name) ? "method" : "attribute";
  return {
    ...missingFunction(work, testCase.file, `${owner}.${member.name}`, kind),
    nature: "flow",
  };
}

function isCalledIn({ step, work }: Failure, name: string): boolean {
  return showAction(step.action, work.language)?.includes(`${name}(`) ?? false;
}

/** The student's one class that the case names, if it names just one. */
function classUsedBy({ testCase, work }: Failure): string | undefined {
  const words = snippetsOf([testCase], work.language.id).flatMap(namesIn);
  const classes = work.outline.statements
    .flatMap(({ defines }) => defines)
    .filter((name) => /^\p{Lu}/u.test(name));
  const [only, ...others] = classes.filter((name) => words.includes(name));
  return others.length === 0 ? only : undefined;
}
