import type { Violation } from "../../model/results/violation.js";
import { groupBy } from "../../support/collections.js";
import { asOneViolation, type Scope, within } from "../rule.js";
import { badImports } from "./imports.js";

/** Later errors often follow from earlier ones. */
const MOST_SHOWN = 5;

export function types(scope: Scope): Violation[] {
  const { diagnostics, imports } = scope.work.outline;
  const errors = within(scope, diagnostics).filter(({ kind }) => kind === "type");
  const violations = [...groupBy(errors, ({ message }) => message)]
    .slice(0, MOST_SHOWN)
    .flatMap(([message, same]) => asOneViolation(same, { code: "type-error", message }));
  return [...badImports(within(scope, imports)), ...violations];
}
