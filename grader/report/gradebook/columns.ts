import { UserError } from "../../model/errors.js";
import { plainHeader, type Sheet } from "../../support/sheet.js";
import { suggest } from "../../support/words.js";

/** The column that `--column` names, with or without the number that Canvas adds to it. */
export function namedColumn(sheet: Sheet, name: string): number {
  const matches = sheet.columns.filter((column) =>
    [column, column.replace(/ \(\d+\)$/, "")].some(
      (text) => text.toLowerCase() === plainHeader(name).toLowerCase(),
    ),
  );
  if (matches.length === 1) return sheet.columns.indexOf(matches[0] as string);
  throw new UserError(
    `${sheet.path}: there is no one column "${name}". ${suggest(name, matches.length > 1 ? matches : sheet.columns)}`,
  );
}
