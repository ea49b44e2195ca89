import type { Dialect } from "../../model/dialect.js";
import type { Violation } from "../../model/results/violation.js";
import { namesIn } from "../../model/source/names.js";
import { type ImportFact, sourceLine } from "../../model/source/outline.js";
import { groupBy } from "../../support/collections.js";
import { asOneViolation, type CheckOf, type Scope, within } from "../rule.js";

export function mustImport({ modules }: CheckOf<"must-import">, scope: Scope): Violation[] {
  const { outline, language } = scope.work;
  const imports = within(scope, outline.imports);
  if (modules.some((module) => importsOf(module, imports, language.dialect).length > 0)) return [];
  return [{ problem: { code: "must-import", modules }, file: scope.entry }];
}

/** The student's own files and the course's helpers may always be imported. */
export function onlyImports({ modules }: CheckOf<"only-imports">, scope: Scope): Violation[] {
  const { outline, language } = scope.work;
  const imports = within(scope, outline.imports).filter(({ target }) => target.kind !== "file");
  const allowed = [...modules, "__future__"].flatMap((module) =>
    importsOf(module, imports, language.dialect),
  );
  // As `from os import path` does, where `os.path` is allowed.
  const takesAllowedPart = ({ module, at }: ImportFact): boolean => {
    const [, names] =
      /^\s*from \S+ import (.*)/.exec(sourceLine(outline, at).replace(/ as \w+|#.*/g, "")) ?? [];
    return (
      names !== undefined &&
      namesIn(names).length > 0 &&
      namesIn(names).every((name) => modules.includes(`${module}.${name}`))
    );
  };
  const others = groupBy(
    imports.filter((fact) => !allowed.includes(fact) && !takesAllowedPart(fact)),
    ({ module }) => module,
  );
  return [...others].flatMap(([module, facts]) =>
    asOneViolation(facts, { code: "only-imports", module, allowed: modules }),
  );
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
