import type { FillOptions } from "../report/gradebook/fill.js";

export const FORMATS = [
  "terminal",
  "json",
  "csv",
  "html",
  "canvas",
  "moodle",
  "gradescope",
  "junit",
  "github",
] as const;

/** A missing file is a result in these, since CI shows no other message. */
export const CI_FORMATS: ReportFlags["format"][] = ["gradescope", "github", "junit"];

export interface ReportFlags extends FillOptions {
  format: (typeof FORMATS)[number];
  output?: string;
  showHidden?: boolean;
  verbose?: boolean;
  gradebook?: string;
  assignment?: string[];
}
