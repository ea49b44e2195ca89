/** How each LMS names the files of its export. */

import { canvasClaim } from "./canvas.js";
import type { Claim } from "./claim.js";

/** The number is a participant's or a team's. The default team has none. */
const MOODLE = /^([^/]+?)(?:_(\d*))?_assignsubmission_[a-z]+(?:_?\/|_|$)(.*)$/s;
const GRADESCOPE = /^submission_(\d+)\/(.*)$/s;

export function claim(path: string, usualUpload?: number): Claim | undefined {
  return moodle(path) ?? gradescope(path) ?? canvasClaim(path, usualUpload);
}

function moodle(path: string): Claim | undefined {
  const [, name, id = "", file = ""] = MOODLE.exec(path) ?? [];
  return name === undefined ? undefined : { lms: { system: "moodle", id, name }, path: file };
}

/** The folder's number stands in until the metadata says who it is. */
function gradescope(path: string): Claim | undefined {
  const [, id, file = ""] = GRADESCOPE.exec(path) ?? [];
  return id === undefined
    ? undefined
    : { lms: { system: "gradescope", id, name: "submission" }, path: file };
}
