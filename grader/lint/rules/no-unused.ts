import { namesAskedFor } from "../../model/language.js";
import type { Violation } from "../../model/results/violation.js";
import type { Place } from "../../model/source/place.js";
import { unique } from "../../support/collections.js";
import { asOneViolation, type Scope, within } from "../rule.js";

export function noUnused(scope: Scope): Violation[] {
  const { outline, assignment, language } = scope.work;
  const askedFor = [...language.dialect.authorVariables, ...namesAskedFor(assignment, language)];
  const diagnostics = within(scope, outline.diagnostics);
  const missing = outline.imports.filter(({ target }) => target.kind === "missing");
  const isMissing = (at: Place): boolean =>
    missing.some((bad) => bad.at.file === at.file && bad.at.line === at.line);

  const imports = diagnostics
    .filter(({ kind, at }) => kind === "unused-import" && !isMissing(at))
    .map(({ name, at }): Violation => ({ problem: { code: "unused-import", name }, ...at }));
  const unused = diagnostics.filter(
    ({ kind, name = "" }) => kind === "unused" && !askedFor.includes(name) && !name.startsWith("_"),
  );
  const names = unique(unused.map(({ name }) => name));
  return [...imports, ...asOneViolation(unused.slice(0, 1), { code: "unused-name", names })];
}
