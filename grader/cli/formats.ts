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

export interface ReportFlags {
  format: (typeof FORMATS)[number];
  output?: string;
  showHidden?: boolean;
  verbose?: boolean;
  gradebook?: string;
  column?: string;
  automaticOnly?: boolean;
  onlyColumn?: boolean;
  comments?: boolean;
  assignment?: string[];
}
