/** What the search takes from the reference. It is worked out once for a class, and from no student's work. */

import type { Case } from "../model/course/case.js";
import { rootsOf, type SyntaxNode } from "../model/source/syntax.js";
import type { Work } from "../model/work.js";
import { checkRequirements, needsOf, withRunnable } from "../run/prepare.js";
import type { RunOptions } from "../run/runner.js";
import { assembleCopy } from "../submissions/work-copy.js";
import { getOrInsert } from "../support/collections.js";
import { showIfDebugging } from "../support/debugging.js";
import { once } from "../support/once.js";
import { referenceWorks } from "./reference.js";

export interface Guidance {
  /** Its files in the student's language. */
  trees(): Promise<SyntaxNode[]>;
  furtherCases(): Promise<Case[]>;
}

const known = new WeakMap<Case[], Map<string, Guidance>>();

/** Without a reference in the student's language, there are only the further cases that a bundle carries. */
export function guidanceFor({ assignment, language }: Work, { executor }: RunOptions): Guidance {
  const own = getOrInsert(known, assignment.cases, () => new Map<string, Guidance>());
  return getOrInsert(own, language.id, (): Guidance => {
    const [reference] = referenceWorks(assignment, [language]);
    if (!reference)
      return { trees: async () => [], furtherCases: once(async () => assignment.furtherCases()) };
    const copy = assembleCopy(reference);
    const needs = { executor, typeCheck: false, trials: true, runOnly: true };
    return {
      trees: orNone(async () => {
        const packages = await checkRequirements(reference);
        const inspection = await language.inspect(copy, needsOf(reference, packages, needs));
        return rootsOf(inspection.partialOutline.files, inspection.syntax);
      }),
      furtherCases: orNone(async () => {
        const carried = assignment.furtherCases();
        if (carried.length > 0) return carried;
        const { makeFurtherCases } = await import("./generating/further-cases.js");
        return withRunnable(reference, copy, needs, (runnable) => makeFurtherCases(runnable));
      }),
    };
  });
}

/** A reference that cannot be run only takes its help away. `grade validate` says what is wrong with it. */
function orNone<Item>(make: () => Promise<Item[]>): () => Promise<Item[]> {
  return once(() =>
    make().catch((error: unknown) => {
      showIfDebugging(error);
      return [];
    }),
  );
}
