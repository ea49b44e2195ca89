/** From the paths on the command line to the work that there is to grade. */

import { existsSync, readFileSync, realpathSync } from "node:fs";
import type { ResultsFolder } from "../../../class/results/folder.js";
import { rosterOf } from "../../../class/roster.js";
import type { Assignment } from "../../../model/course/assignment.js";
import type { Work } from "../../../model/work.js";
import { type Discovery, discover, type Reading } from "../../../submissions/discover.js";
import { readRunMetadata } from "../../../submissions/lms/gradescope.js";
import { decodeText } from "../../../support/decode.js";
import type { CourseFlags } from "../../course.js";
import { CI_FORMATS, type ReportFlags } from "../../formats.js";
import { languagesFor } from "../../languages.js";
import { warn } from "../../output.js";

export interface WorkFlags extends CourseFlags, ReportFlags {
  student?: boolean;
  class?: boolean;
  asOf?: string;
  gradescopeMetadata?: string;
}

export async function findWork(
  paths: string[],
  assignments: Assignment[],
  flags: WorkFlags,
  results: ResultsFolder | undefined,
): Promise<{ readings: Reading[]; roster: Work[] }> {
  const { asOf, assignment: ids } = flags;
  const discovery: Discovery = {
    assignments,
    languages: languagesFor(flags),
    force: flags.class ? "class" : flags.student ? "student" : undefined,
    exclude: [results?.path, flags.output].flatMap((own) =>
      own !== undefined && existsSync(own) ? realpathSync(own) : [],
    ),
  };
  if (asOf !== undefined) {
    const { findClones } = await import("../../../submissions/git/clones.js");
    const { rosterAsOf } = await import("../../../class/deadlines/as-of.js");
    const readings = paths.map((path) => findClones(path, discovery, paths.length > 1));
    const options = { ...discovery, asOf, named: ids !== undefined, results };
    return { readings, roster: await rosterAsOf(readings, options) };
  }
  const found = await Promise.all(paths.map((path) => discover(path, discovery)));
  for (const { location, looseFiles = [] } of found)
    for (const file of looseFiles)
      warn(`${location}: ${file} is in no student's folder, so it was not graded.`);
  const readings = found.map((reading) => withMetadata(reading, flags.gradescopeMetadata));
  const named = ids?.length === 1;
  const allowEmpty = named && CI_FORMATS.includes(flags.format);
  const roster = rosterOf(readings, assignments, discovery.languages, named, allowEmpty);
  return { readings, roster };
}

function withMetadata(reading: Reading, path: string | undefined): Reading {
  if (path === undefined) return reading;
  const lms = readRunMetadata(decodeText(readFileSync(path)), path);
  const submissions = reading.submissions.map((each) => ({ ...each, student: lms.name, lms }));
  return { ...reading, submissions };
}
