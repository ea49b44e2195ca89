/**
 * For team work, some releases of Moodle read the number in a path as a participant's, and others as
 * a group's. A number is used only where neither reading leads to another team.
 */

import type { Grade } from "../../model/results/grade.js";
import type { Gradebook } from "../../report/gradebook/fill.js";
import { doubtFinder, type Match } from "../../report/gradebook/match.js";
import {
  columnHeaded,
  identifierColumn,
  participantIn,
} from "../../report/gradebook/moodle-columns.js";
import type { SheetRow } from "../../support/sheet.js";
import { listOf } from "../../support/words.js";
import { plainName } from "../results/folder.js";
import type { FeedbackPaths } from "./pages.js";

const REMEDY = "Use -f moodle --comments, or hand out the pages of --each";

export function moodlePaths(grades: Grade[], worksheet: Gradebook): FeedbackPaths[] {
  const matches = worksheet.match(grades);
  const doubtAbout = doubtFinder(matches);
  const identifier = identifierColumn(worksheet.sheet);
  const numberOf = ({ cells }: SheetRow): string => participantIn(cells[identifier]) ?? "";
  const hasTeams = matches.some(({ isTeam }) => isTeam);
  const isSafe = hasTeams ? safetyTest(matches, worksheet, numberOf) : () => true;
  return matches.map((match): FeedbackPaths => {
    const { grade, rows, isTeam } = match;
    if (rows.length === 0) return { trouble: match.doubt ?? "they are not in the worksheet" };
    const doubt = rows.map((row) => doubtAbout(match, row)).find(Boolean);
    if (doubt) return { trouble: doubt };

    const names = new Map(rows.map((row) => [numberOf(row), worksheet.nameOf(row)]));
    const { id = "", name = "" } = grade.lms ?? {};
    if (isTeam && id !== "" && !names.has(id)) names.set(id, name);
    const [paths, unsafe]: [string[], string[]] = [[], []];
    for (const [number, own] of names)
      if (isSafe(number, match))
        paths.push(`${plainName(own)}_${number}_assignsubmission_file_/feedback.html`);
      else unsafe.push(`${own} (${number})`);
    const trouble = `Moodle could take the number of ${listOf(unsafe)} for another team's, so it is left out. ${REMEDY}`;
    return { paths, trouble: unsafe.length > 0 ? trouble : undefined };
  });
}

function safetyTest(
  matches: Match[],
  { sheet, students }: Gradebook,
  numberOf: (row: SheetRow) => string,
): (number: string, match: Match) => boolean {
  const teams = matches.filter(
    ({ grade, isTeam, rows }) => grade.lms?.system === "moodle" && (isTeam || rows.length === 0),
  );
  const groupIds = new Set(teams.map(({ grade }) => grade.lms?.id));
  const participants = new Set(students.map(numberOf));
  // A team that handed nothing in is in no export, so its number could be anything.
  const claimed = new Set(teams.flatMap(({ rows }) => rows));
  const groups = columnHeaded(sheet, "group");
  const isInNoGroup = ({ cells }: SheetRow): boolean =>
    groups !== undefined && /^(default group|-)?$/i.test(cells[groups]?.trim() ?? "");
  const knowsGroups = students.every((row) => claimed.has(row) || isInNoGroup(row));
  // So could those of a team's members, where the worksheet leaves the team out.
  const knowsParticipants = teams.every(({ rows }) => rows.length > 0);
  return (number, { grade, rows, isTeam }) =>
    ((isTeam && number === grade.lms?.id) || (knowsGroups && !groupIds.has(number))) &&
    (rows.map(numberOf).includes(number) || (knowsParticipants && !participants.has(number)));
}
