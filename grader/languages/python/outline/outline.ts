import type { ImportFact, Outline } from "../../../model/source/outline.js";
import { findConstructs } from "./constructs.js";
import { fileDocumentation, findFunctions, findStrings, findVariables } from "./declarations.js";
import { findFlow } from "./flow/flow.js";
import type { Names } from "./names.js";
import { findStatements } from "./statements.js";
import { type Import, STAR, type Unit } from "./syntax.js";
import { findUses } from "./uses.js";

/** `tested` names the functions that cases call, and `steps` holds the code of their `run` steps. */
export function outlineOf(units: Unit[], names: Names, tested: string[], steps: Unit): Outline {
  const own = units.filter(({ provided }) => !provided);
  const functions = units.flatMap(findFunctions);
  const uses = findUses(units, names);
  const { flow, slotOf } = findFlow(units, names, steps);
  return {
    functions,
    uses,
    flow,
    files: own.map((unit) => ({
      path: unit.path,
      text: unit.text,
      documentation: fileDocumentation(unit),
    })),
    statements: findStatements(own, names, { functions, uses }, tested),
    constructs: own.flatMap((unit) => findConstructs(unit, names, slotOf)),
    imports: own.flatMap(({ imports }) => imports).map((each) => importFact(each, names)),
    variables: own.flatMap(findVariables),
    strings: own.flatMap(findStrings),
    diagnostics: [],
  };
}

function importFact(own: Import, names: Names): ImportFact {
  const { module, at, target } = own;
  const members = target.kind === "file" ? own.names.flatMap(({ member }) => member ?? []) : [];
  const lacking = members.filter((name) => name !== STAR && names.memberOf(own, name).length === 0);
  return { module, at, target, lacking };
}
