import type { Node } from "web-tree-sitter";
import { namesIn } from "../../../model/source/names.js";
import type { Outline, StatementFact } from "../../../model/source/outline.js";
import { unique } from "../../../support/collections.js";
import { dialect } from "../dialect.js";
import type { Names } from "./names.js";
import { targetsIn } from "./scopes.js";
import { field, isBareString, placeOf, statementsOf, type Unit } from "./syntax.js";
import { enclosing } from "./tree-index.js";

const DEFINITIONS = ["function_definition", "class_definition"];

/** `tested` names the functions that cases call. */
export function findStatements(
  units: Unit[],
  names: Names,
  { functions, uses }: Pick<Outline, "functions" | "uses">,
  tested: string[],
): StatementFact[] {
  const mains = functions.filter(({ name, topLevel }) => name === dialect.main && topLevel);
  const filesWithMain = new Set(mains.map(({ at }) => at.file));
  const byId = new Map(functions.map((fact) => [fact.id, fact]));
  const testedNames = new Set(tested.filter((name) => name !== dialect.main));
  // In a file with no main, a call that stands alone may well be the program itself.
  const tries = uses.filter(
    ({ from, to }) => filesWithMain.has(from) && testedNames.has(byId.get(to)?.name ?? ""),
  );
  const linesOfTries = new Set(tries.map(({ at }) => `${at.file}:${at.line}`));
  const needed = new Set(uses.filter(({ from }) => byId.has(from)).map(({ to }) => to));
  const isNeeded = (name: Node): boolean => needed.has(names.variable(name.text, name)?.id ?? "");

  const onlyTries = (statement: Node): boolean => {
    const expression = statement.type === "expression_statement" ? statement.firstNamedChild : null;
    if (expression?.type === "assignment")
      return !targetsIn(field(expression, "left")).some(isNeeded);
    // A call without arguments may be setting things up.
    const hasArguments = (field(expression, "arguments")?.namedChildCount ?? 0) > 0;
    return hasArguments || statement.type === "assert_statement";
  };
  return units.flatMap((unit) =>
    statementsOf(unit.root)
      .filter((statement) => !isBareString(statement))
      .map((statement) => {
        const [at, lastLine] = [placeOf(unit, statement), statement.endPosition.row + 1];
        const lines = Array.from({ length: lastLine - at.line + 1 }, (_, index) => at.line + index);
        const callsTested = lines.some((line) => linesOfTries.has(`${unit.path}:${line}`));
        const leftover = callsTested && onlyTries(statement);
        return { at, lastLine, leftover, defines: namesDefinedBy(statement) };
      }),
  );
}

function namesDefinedBy(statement: Node): string[] {
  const definition = field(statement, "definition") ?? statement;
  if (definition.type.endsWith("_definition")) return [field(definition, "name")?.text ?? ""];
  const targets = statement
    .descendantsOfType([...DEFINITIONS, "import_statement", "import_from_statement", "assignment"])
    .filter((node) => !enclosing(node, ...DEFINITIONS))
    .flatMap((node) => field(node, "left") ?? node.childrenForFieldName("name"))
    .map((node) => field(node, "alias") ?? node);
  return unique(
    targets.flatMap(({ text }) => text.split(",").flatMap((target) => namesIn(target)[0] ?? [])),
  );
}
