import * as z from "zod";
import type { StoredFile } from "../../model/files.js";
import { textFile } from "../../support/content.js";
import { courseSchema } from "../read/assignment-schema.js";
import { fixtureSchema } from "../read/fixture-schema.js";

export const SCHEMA_FOLDER = "specs/_schemas";

/** The line that tells an editor's YAML support where the schema of a fixture is. */
export const FIXTURE_SCHEMA_LINE = `# yaml-language-server: $schema=../../${SCHEMA_FOLDER}/fixture.json\n`;

/** JSON Schemas for completion in editors, by their paths in a course. */
export function editorSchemas(): StoredFile[] {
  // What `course.yaml` supplies need not stand in an assignment's own file.
  return Object.entries({
    assignment: courseSchema,
    course: courseSchema,
    fixture: fixtureSchema,
  }).map(([name, schema]) => {
    const json = z.toJSONSchema(schema, { io: "input", target: "draft-7" });
    return textFile(`${SCHEMA_FOLDER}/${name}.json`, `${JSON.stringify(json, null, 2)}\n`);
  });
}
