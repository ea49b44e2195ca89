import type { ImportFact, Outline } from "../../../model/source/outline.js";
import { findConstructs } from "./constructs.js";
import { fileDocumentation, findFunctions, findStrings, findVariables } from "./declarations.js";
import { findFlow } from "./flow.js";
import type { Import, Names } from "./names.js";
import { findStatements } from "./statements.js";
import type { Unit } from "./syntax.js";
import { findUses } from "./uses.js";

/** `steps` holds the code of the cases' `run` steps. */
export function outlineOf(
  imports: Map<Unit, Import[]>,
  names: Names,
  tested: string[],
  steps?: Unit,
): Outline {
  const units = [...imports.keys()];
  const own = units.filter(({ provided }) => !provided);
  const functions = units.flatMap(findFunctions);
  const uses = units.flatMap((unit) => findUses(unit, names));
  const { flow, slotOf } = findFlow(imports, names, steps);
  return {
    functions,
    uses,
    flow,
    files: own.map((unit) => ({
      path: unit.path,
      text: unit.text,
      documentation: fileDocumentation(unit),
    })),
    statements: own.flatMap((unit) => findStatements(unit, { functions, uses }, tested)),
    constructs: own.flatMap((unit) => findConstructs(unit, names, (node) => slotOf(unit, node))),
    imports: own
      .flatMap((unit) => imports.get(unit) ?? [])
      .map((fact) => toFact(fact, units, names)),
    variables: own.flatMap(findVariables),
    strings: own.flatMap(findStrings),
    diagnostics: [],
  };
}

function toFact(
  { module, at, target, names: wanted }: Import,
  units: Unit[],
  names: Names,
): ImportFact {
  const imported = units.find(({ path }) => target.kind === "file" && path === target.path);
  const lacking = wanted.flatMap(({ member }) =>
    imported && member && names.global(imported, member, []).length === 0 ? member : [],
  );
  return { module, at, target, lacking };
}
