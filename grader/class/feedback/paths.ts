import { withoutAccents } from "../../support/words.js";

/** The paths that a grade's page is to have in the zip, and why it has none or may not arrive. */
export interface FeedbackPaths {
  paths?: string[];
  trouble?: string;
}

/** Canvas and Moodle both split a name at its underscores. */
export function plainName(name: string): string {
  return (
    withoutAccents(name)
      .replace(/[^A-Za-z0-9]+/g, "-")
      .replace(/^-|-$/g, "") || "student"
  );
}
