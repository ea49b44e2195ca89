/** Canvas gives a feedback file the name of the upload that it answers, such as `hw.zip` or `hw.py`. */

import { zipSync } from "fflate";
import type { Grade } from "../../model/results/grade.js";
import { plainName } from "../results/folder.js";
import type { FeedbackPaths } from "./pages.js";

export const CANVAS_NAMING =
  'Canvas names each page after the student\'s own upload. Tell the class: "Download it. Open a zip as usual, and rename any other file to feedback.html."';

const HOW_TO_READ =
  "<!--\n\n  This is your feedback, as a web page.\n  To read it, download this file, rename it to feedback.html, and open it in a browser.\n\n-->\n";

/** Canvas reads the first two numbers in a name as the student's and an upload's, or else what follows `anon`. */
export function canvasPaths({ lms }: Grade): FeedbackPaths {
  if (lms?.system !== "canvas") return { trouble: "the work did not come from Canvas's export" };
  if (!lms.upload)
    return {
      trouble:
        "Canvas needs the number of an uploaded file, and the result has none. A typed entry never has one; otherwise grade the export again",
    };
  const name =
    lms.name === "anon" ? "anon" : plainName(lms.name).replace(/^(\d+|anon)$/, "group$&");
  return {
    paths: [`${name}_${lms.id}_${lms.upload}_feedback.${lms.uploadIsZip ? "zip" : "html"}`],
  };
}

/** What opens under the upload's name: a real zip, or text that starts by saying what to do. */
export function canvasFile({ lms }: Grade, page: string): Uint8Array {
  // The zip around them all compresses it.
  if (lms?.uploadIsZip) return zipSync({ "feedback.html": Buffer.from(page) }, { level: 0 });
  return Buffer.from(page.replace("\n", `\n${HOW_TO_READ}`));
}
