import type { Node } from "web-tree-sitter";
import { namesIn } from "../../../model/source/names.js";
import { isWithin, type Outline, type StatementFact } from "../../../model/source/outline.js";
import { unique } from "../../../support/collections.js";
import { dialect } from "../dialect.js";
import { enclosing, field, isBareString, placeOf, statementsOf, type Unit } from "./syntax.js";
import { idOf } from "./uses.js";

type Graph = Pick<Outline, "functions" | "uses">;

const DEFINITIONS = ["function_definition", "class_definition"];

/** `tested` names the functions that cases call. */
export function findStatements(
  unit: Unit,
  { functions, uses }: Graph,
  tested: string[],
): StatementFact[] {
  // In a file with no main, a call that stands alone may well be the program itself.
  const hasMain = functions.some(
    ({ name, topLevel, at }) => name === dialect.main && topLevel && at.file === unit.path,
  );
  const underTest = functions.filter(({ name }) => name !== dialect.main && tested.includes(name));
  const isNeeded = (assignment: Node): boolean =>
    uses.some(
      ({ from, to }) =>
        to === idOf({ unit, node: assignment }) && functions.some(({ id }) => id === from),
    );

  return statementsOf(unit.root)
    .filter((statement) => !isBareString(statement))
    .map((statement) => {
      const span = { at: placeOf(unit, statement), lastLine: statement.endPosition.row + 1 };
      const callsTested = uses.some(
        ({ from, to, at }) =>
          from === unit.path && isWithin(span, at) && underTest.some(({ id }) => id === to),
      );
      const expression =
        statement.type === "expression_statement" ? statement.firstNamedChild : null;
      // A call without arguments may be setting things up.
      const onlyTries =
        expression?.type === "assignment"
          ? !isNeeded(expression)
          : statement.type === "assert_statement" ||
            (field(expression, "arguments")?.namedChildCount ?? 0) > 0;
      return {
        ...span,
        leftover: hasMain && callsTested && onlyTries,
        defines: namesDefinedBy(statement),
      };
    });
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
