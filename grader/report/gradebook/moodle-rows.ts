/**
 * An export's `Name_7` is participant 7, or else team 7, which is another thing altogether. Only
 * the worksheet can tell which.
 */

import type { Grade } from "../../model/results/grade.js";
import { withoutAccents } from "../../support/words.js";
import type { Gradebook } from "./fill.js";
import { type Match, rowFinder } from "./match.js";
import { columnHeaded, indexesOf, participantIn } from "./moodle-columns.js";

/** `identifier` is the column of the participants' numbers. */
export function matchMoodle(book: Gradebook, identifier: number, grades: Grade[]): Match[] {
  const { sheet, students, nameOf } = book;
  const findRows = rowFinder(students, ({ cells }) => [
    `moodle ${participantIn(cells[identifier])}`,
    ...cells.filter((cell) => /^\S+@\S+$/.test(cell.trim())),
  ]);
  const byNumber = grades.map((grade): Match => {
    const { lms, student, sharedName } = grade;
    const key =
      lms?.system === "moodle" ? `moodle ${lms.id}` : (lms?.email ?? sharedName ?? student);
    return { grade, rows: findRows([key]) };
  });
  const exported = byNumber.filter(({ grade }) => grade.lms?.system === "moodle");
  const groups = columnHeaded(sheet, "group") ?? columnOfTeams(book, exported);
  const membersOf = rowFinder(students, ({ cells }) => [plainName(cells[groups ?? -1])]);
  const bearsName = ({ grade, rows: [row] }: Match): boolean => {
    const words = wordsIn(row?.cells.filter((_, index) => index !== groups).join(" "));
    return wordsIn(grade.lms?.name).some((word) => words.includes(word) && !/^\d+$/.test(word));
  };

  const hasTeams = exported.some(({ grade }) => membersOf([plainName(grade.lms?.name)]).length > 0);
  const numbered = exported.filter(({ rows: [row] }) => row && nameOf(row) !== "");
  const areStrangers = numbered.filter(bearsName).length * 2 < numbered.length;
  return byNumber.map((match) => {
    const { grade, rows } = match;
    if (grade.lms?.system !== "moodle") return match;
    const members = membersOf([plainName(grade.lms.name)]);
    if (members.length > 0) return { grade, rows: members, isTeam: true };
    if (rows.length === 0 || bearsName(match)) return match;
    if (hasTeams) return { grade, rows: [] };
    const doubt = `row ${rows[0]?.number} has that number and another name. Teams need the sheet's Group column`;
    return areStrangers ? { ...match, doubt } : match;
  });
}

/** A column that holds the export's names, and mostly not in the rows of the export's numbers. */
function columnOfTeams({ sheet, students }: Gradebook, matches: Match[]): number | undefined {
  return indexesOf(sheet).find((index) => {
    if (index === columnHeaded(sheet, "name")) return false;
    const names = new Set(students.map(({ cells }) => plainName(cells[index])));
    const present = matches.filter(
      ({ grade }) => plainName(grade.lms?.name) !== "" && names.has(plainName(grade.lms?.name)),
    );
    const inOwnRow = present.filter(
      ({ grade, rows }) => plainName(rows[0]?.cells[index]) === plainName(grade.lms?.name),
    );
    // The second column is the full name, whatever it is called.
    return index > 1 && present.length > 0 && inOwnRow.length * 2 <= present.length;
  });
}

/** Moodle drops and changes punctuation when it makes a name into a folder's. */
function plainName(name: string | undefined): string {
  return (name ?? "")
    .toLowerCase()
    .normalize()
    .replace(/[^\p{L}\p{N}\p{So}]/gu, "");
}

function wordsIn(text = ""): string[] {
  const plain = withoutAccents(text).replace(/['’]/g, "").toLowerCase();
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}
