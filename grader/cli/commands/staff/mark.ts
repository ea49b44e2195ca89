import { realpathSync } from "node:fs";
import { userInfo } from "node:os";
import { recordMarks } from "../../../class/marks/marks.js";
import { gradesIn, ResultsFolder } from "../../../class/results/folder.js";
import { readEarlier } from "../../../class/similarity/similar.js";
import { findCourse } from "../../../course/layout.js";
import { Assignments } from "../../../marking/assignments.js";
import { markerName } from "../../../marking/protocol.js";
import { serve } from "../../../marking/server.js";
import { UserError } from "../../../model/errors.js";
import { attempt } from "../../../support/attempt.js";
import { visible } from "../../../support/characters.js";
import { digestOf } from "../../../support/digest.js";
import type { CourseFlags } from "../../course.js";
import { languagesFor } from "../../languages.js";
import { printLines } from "../../output.js";

interface MarkFlags extends CourseFlags {
  as?: string;
  port?: number;
  also?: string[];
}

/** It serves until it is stopped. */
export async function run(path: string, flags: MarkFlags): Promise<number> {
  const results = new ResultsFolder(path);
  const { stored, problems } = results.readWanted(flags.assignment);
  if (stored.length === 0) throw new UserError(problems.join("\n"));
  const marker = markerName(flags.as ?? attempt(() => userInfo().username) ?? "");
  if (marker === "") throw new UserError("Say who is marking, as in: --as ann");
  recordMarks(results, gradesIn(stored), "writes");
  const options = {
    results,
    earlier: readEarlier(flags.also ?? [], results, stored),
    course: flags.course && findCourse(flags.course),
    languages: languagesFor(flags),
  };
  const scope = digestOf(`${realpathSync(path)} ${marker}`);
  const address = await serve(
    { marker, scope },
    new Assignments(options, flags.assignment),
    flags.port,
  );
  printLines([
    `Marking ${visible(path)} as ${visible(marker)}. Open this address, and keep it to yourself:`,
    "",
    `  ${address}`,
    "",
    "Each change is saved as you make it. Press Ctrl+C here when you have finished.",
  ]);
  return new Promise(() => {});
}
