/** Loads assignments from a course's folder on the disk. */

import type { Assignment } from "../model/course/assignment.js";
import { unique } from "../support/collections.js";
import { assignmentIds, courseOnDisk, knownId } from "./layout.js";
import { type Draft, finished, problemsOf, readCourse, readDrafts } from "./read-course.js";
import { YamlFile } from "./yaml/yaml-file.js";

/** Loads the course's assignments, or just some. A problem in any of them throws. */
export function loadAssignments(course: string, only?: string[]): Assignment[] {
  return readCourse(courseOnDisk(course), wantedIds(course, only));
}

export function loadAssignment(course: string, id: string): Assignment {
  return loadAssignments(course, [id])[0] as Assignment;
}

/** Loads an assignment to work on it, and so lets its gaps pass. */
export function loadUnfinished(course: string, id: string): Assignment {
  return finished([{ ...readDraft(course, knownId(course, id)), gaps: [] }])[0] as Assignment;
}

export function readDraft(course: string, id: string): Draft {
  return readDrafts(courseOnDisk(course), [id])[0] as Draft;
}

/** The assignments that can be used, and what is wrong with each of the others, by its id. */
export interface Survey {
  sound: Assignment[];
  broken: Map<string, Draft>;
}

export function surveyCourse(course: string, ids: string[], withCases: boolean): Survey {
  const sound: Assignment[] = [];
  const broken = new Map<string, Draft>();
  for (const [index, draft] of readDrafts(courseOnDisk(course), ids, withCases).entries()) {
    if (draft.assignment && problemsOf(draft).length === 0) sound.push(draft.assignment);
    else broken.set(ids[index] as string, draft);
  }
  return { sound, broken };
}

/** Those that the user named, or else all of them. */
export function wantedIds(course: string, only?: string[]): string[] {
  return only === undefined ? assignmentIds(course) : unique(only.map((id) => knownId(course, id)));
}

export function readYamlFile(path: string): YamlFile {
  return YamlFile.from(courseOnDisk(""), path);
}
