/**
 * `module.exports = function (n) {…}` leaves it to the importer to name the function. It stands for
 * a name that the checks ask for only where there is no doubt which.
 */

import { parse } from "pathe";
import { ts } from "ts-morph";
import { namesIn } from "../../../model/source/names.js";
import { unique } from "../../../support/collections.js";
import { descendants, isCallee, namesDeclaredBy, pathOf } from "../analyser/nodes.js";
import type { Request } from "../analyser/unit.js";
import { camelCase, dialect } from "../dialect.js";
import { namingOf, wholeExportOf } from "./named-functions.js";

type Asked = Pick<Request, "tested" | "snippets">;

/** The name that the file's only export stands for. `files` are all that the checks can reach. */
export function soleExportName(
  file: ts.SourceFile,
  files: ts.SourceFile[],
  asked: Asked,
): string | undefined {
  const value = descendants(file).map(wholeExportOf).findLast(Boolean);
  if (!value || ts.isObjectLiteralExpression(value)) return undefined;
  const wanted = unique(functionsAskedFor(asked).map(camelCase));
  const defined = files.flatMap(namesDefinedIn).map(camelCase);
  const ownName = camelCase(((value as ts.NamedDeclaration).name ?? value).getText());
  if (defined.includes(ownName) && [...wanted, dialect.main].includes(ownName)) return undefined;

  const lacking = wanted.filter((name) => !defined.includes(name));
  const hints = [ownName, camelCase(parse(pathOf(file)).name)];
  return lacking.length === 1 ? lacking[0] : hints.find((name) => lacking.includes(name));
}

/** Of the words in `run` steps, only those that are called, and are not the steps' or Node's own. */
function functionsAskedFor({ tested = [], snippets = [] }: Asked): string[] {
  const steps = snippets.map((text) =>
    ts.createSourceFile("step.ts", text, ts.ScriptTarget.Latest, true),
  );
  const own = steps.flatMap(namesDefinedIn);
  const called = steps
    .flatMap((step) => descendants(step).filter(ts.isIdentifier).filter(isCallee))
    .map(({ text }) => text)
    .filter((name) => !own.includes(name) && !(name in globalThis) && name !== "require");
  const words = snippets.flatMap(namesIn).flatMap(dialect.spellings);
  return [...tested.filter((name) => !words.includes(name)), ...called];
}

function namesDefinedIn(file: ts.SourceFile): string[] {
  const named = descendants(file).flatMap((node) => {
    const name = ts.isClassElement(node) ? node.name : namingOf(node)?.name;
    return name?.getText() ?? [];
  });
  return [...file.statements.flatMap(namesDeclaredBy), ...named];
}
