import type { Dialect } from "../../model/dialect.js";
import type { Violation } from "../../model/results/violation.js";
import type { ImportFact } from "../../model/source/outline.js";
import { type CheckOf, type Scope, within } from "../rule.js";

export function mustImport({ module }: CheckOf<"must-import">, scope: Scope): Violation[] {
  const { outline, language } = scope.work;
  if (importsOf(module, within(scope, outline.imports), language.dialect).length > 0) return [];
  return [{ problem: { code: "must-import", module }, file: scope.entry }];
}

/** Imports of a module or of a part of it, however the name is spelt. */
export function importsOf(
  module: string,
  imports: ImportFact[],
  { modulePath }: Dialect,
): ImportFact[] {
  return imports.filter((fact) =>
    `${modulePath(fact.module)}/`.startsWith(`${modulePath(module)}/`),
  );
}

export function badImports(imports: ImportFact[]): Violation[] {
  return imports.flatMap(({ module, target, at }): Violation[] => {
    if (target.kind !== "missing") return [];
    const { reason, meant } = target;
    return [{ problem: { code: "missing-module", module, reason, meant }, ...at }];
  });
}
