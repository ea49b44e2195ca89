/** `specs/course.yaml`: what every assignment has, unless its own file says otherwise. */

import { isMap } from "yaml";
import type { YamlFile } from "../yaml/yaml-file.js";

type Data = Record<string, unknown>;

/** An assignment's own file, and the course's. */
export interface SpecFiles {
  own: YamlFile;
  course?: YamlFile;
}

export function specFilesIn({ own, course }: SpecFiles): YamlFile[] {
  return course ? [own, course] : [own];
}

/** A map takes the members of the default's that it lacks, unless it is `{}`. */
export function withDefaults(own: unknown, defaults: Data): unknown {
  if (!isData(own)) return own ?? defaults;
  const merged = { ...structuredClone(defaults), ...own };
  for (const [key, value] of Object.entries(own)) {
    const usual = defaults[key];
    if (!isData(value) || !isData(usual)) continue;
    if (Object.keys(value).length > 0) merged[key] = { ...usual, ...value };
    else delete merged[key];
  }
  return merged;
}

/** The file in which a key of the assignment stands. */
export function fileWith({ own, course }: SpecFiles, ...path: string[]): YamlFile {
  return !own.nodeAt(path) && course?.nodeAt(path) ? course : own;
}

/** As written, since the schema would fill in defaults of its own. */
export function defaultsIn(course: YamlFile | undefined): Data {
  return course && isMap(course.document.contents) ? course.document.toJS() : {};
}

function isData(value: unknown): value is Data {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
