/** What `grade bundle page` puts in the page. */

import type { AssignmentFile } from "../model/course/assignment.js";
import type { Content } from "../model/values/expected.js";

/** By path. */
export type Files = Record<string, Content>;

/** All that the page shows before the grader has started. */
export interface PageCourse {
  /** Work is kept under it, so a later page of the same course finds that work. */
  name: string;
  assignments: [PageAssignment, ...PageAssignment[]];
  /** The script of the frame that programs run in. */
  container: string;
}

export interface PageAssignment {
  id: string;
  title: string;
  files: AssignmentFile[];
  /** Some case gives the program arguments. */
  takesArguments: boolean;
  languages: [PageLanguage, ...PageLanguage[]];
}

export interface PageLanguage {
  id: string;
  extensions: string[];
  /** In Markdown. */
  handout?: string;
  starter: Files;
  helpers: Files;
}

export const LANGUAGE_NAMES: Record<string, string> = {
  typescript: "TypeScript",
  python: "Python",
};

/** The rest of the page, each under this id, as base64 of Brotli. A language's are there only if it is. */
export type Asset =
  | "grader.js"
  | "course.zip"
  | "licences.txt"
  | "node.json"
  | "node-types.json"
  | "analyser.js"
  | "javascript-host.js"
  | "python.json"
  | "python-host.js"
  | "python-host.json"
  | "pyodide.wasm"
  | "python-library.zip"
  | "ruff.wasm"
  | "web-tree-sitter.wasm"
  | "tree-sitter-python.wasm";

/** In `course.zip`, the folder of the grader's own helpers. */
export const BUILT_IN_FOLDER = "built-in/";
