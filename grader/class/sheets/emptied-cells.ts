/**
 * An empty cell may be a person's choice, or a sheet that was trimmed, or saved over from an open
 * spreadsheet. So a merge never takes a value away on the strength of one.
 */

import { unique } from "../../support/collections.js";
import { type Cell, type CellHistory, type CellVersion, versionOf } from "./cell-history.js";

/** How a cell says that one copy of the sheet had it empty. */
export const NOTHING = "nothing";

/**
 * The version that brings back a value which one copy still holds, and another has emptied. `held` are
 * each copy's own latest. Where a number was emptied on purpose, it is a clash.
 */
export function restoringVersion(
  history: CellHistory,
  cell: Cell,
  held: CellVersion[],
  isValue: boolean,
): CellVersion | undefined {
  const latest = history.latest(cell);
  const emptied = latest.filter(({ text }) => text === "");
  if (emptied.length === 0) return undefined;
  // Once it has been brought back, to empty it again settles the matter.
  const settled = emptied
    .flatMap((version) => history.lineageOf(version))
    .filter(({ revives }) => revives)
    .flatMap((version) => history.lineageOf(version).slice(version.text.endsWith(NOTHING) ? 0 : 1))
    .map(({ id }) => id);
  const typedSince = latest.filter(({ text }) => text !== "");
  const kept =
    typedSince.length > 0
      ? typedSince
      : held.filter(({ id, text }) => text !== "" && !settled.includes(id));
  const isClash = isValue && emptied.some(({ unlisted }) => !unlisted);
  if (kept.length === 0 || (typedSince.length > 0 && !isClash)) return undefined;
  const texts = kept.flatMap(({ text }) => (isValue ? text.split(" or ") : text));
  const text = unique(isClash ? [...texts, NOTHING] : texts).join(isValue ? " or " : "\n");
  return { ...versionOf(cell, text, kept[0]?.work, latest), revives: true };
}
