/** The course as the commands see it. One broken assignment does not stop the others. */

import { findCourse } from "../course/layout.js";
import { type Survey, surveyCourse, wantedIds } from "../course/load.js";
import { type Draft, problemsOf } from "../course/read-course.js";
import type { Assignment } from "../model/course/assignment.js";
import { CourseError } from "../model/errors.js";
import type { Work } from "../model/work.js";
import { unique } from "../support/collections.js";
import { showTime } from "../support/time/times.js";
import type { LanguageFlags } from "./languages.js";
import { warn } from "./output.js";

export interface CourseFlags extends LanguageFlags {
  course?: string;
  assignment?: string[];
  unreleased?: boolean;
}

export class OpenCourse {
  /** Enough to recognise work by. It has those that are broken but still say what their files are. */
  readonly withoutCases: Assignment[];
  /** Some work was for an assignment that is broken, and was left out. */
  leftWorkOut = false;
  private readonly path: string;
  private readonly loaded = new Map<string, Assignment>();
  private readonly broken: Map<string, Draft>;
  private readonly told = new Set<string>();

  constructor(flags: CourseFlags) {
    this.path = findCourse(flags.course);
    const { sound, broken } = surveyWanted(flags, false);
    this.broken = broken;
    this.withoutCases = [
      ...sound,
      ...[...broken.values()].flatMap((draft) => draft.assignment ?? []),
    ];
    for (const [id, draft] of broken) if (!draft.assignment) this.warnOnce(id, draft);
  }

  /** Reads the fixtures of just the assignments that there is work for, once. */
  withCases(works: Work[]): Work[] {
    const ids = unique(works.map(({ assignment }) => assignment.id));
    const unread = ids.filter((id) => !this.loaded.has(id) && !this.broken.has(id));
    const { sound, broken } = surveyCourse(this.path, unread, true);
    for (const assignment of sound) this.loaded.set(assignment.id, assignment);
    for (const [id, draft] of broken) this.broken.set(id, draft);

    const lost = ids.flatMap((id) => this.broken.get(id) ?? []);
    if (lost.length > 0 && lost.length === ids.length)
      throw new CourseError(lost.flatMap(problemsOf));
    this.leftWorkOut = lost.length > 0;
    for (const [id, draft] of this.broken) this.warnOnce(id, draft);
    return works.flatMap((work) => {
      const assignment = this.loaded.get(work.assignment.id);
      return assignment ? { ...work, assignment } : [];
    });
  }

  private warnOnce(id: string, draft: Draft): void {
    if (!this.told.has(id)) warnOfBroken(id, draft);
    this.told.add(id);
  }
}

/** The assignments that can be used. It throws if there is none. */
export function assignmentsFor(flags: CourseFlags, withCases = true): Assignment[] {
  const { sound, broken } = surveyWanted(flags, withCases);
  for (const [id, draft] of broken) warnOfBroken(id, draft);
  return sound;
}

function surveyWanted(flags: CourseFlags, withCases: boolean): Survey {
  const course = findCourse(flags.course);
  const survey = surveyCourse(course, wantedIds(course, flags.assignment), withCases);
  if (survey.sound.length > 0) return survey;
  throw new CourseError([...survey.broken.values()].flatMap(problemsOf));
}

export function notYetOut({ id, release = "" }: Assignment): string {
  return `${id} is not released until ${showTime(release)}.`;
}

function warnOfBroken(id: string, draft: Draft): void {
  warn(
    `Warning: "${id}" is left out until this is mended:\n${new CourseError(problemsOf(draft)).message}`,
  );
}
