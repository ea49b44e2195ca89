/** What the analyser is given, and what its passes look at. */

import type { ts } from "ts-morph";
import type { InspectionNeeds } from "../../../model/language.js";
import type { ImportFact } from "../../../model/source/outline.js";
import type { Refusal } from "./v8-syntax.js";

export interface Request extends InspectionNeeds {
  sources: Source[];
  entries: string[];
}

export interface Source {
  path: string;
  text: string;
  provided: boolean;
}

/** One parsed file of the work copy. */
export interface Unit {
  path: string;
  provided: boolean;
  json: boolean;
  file: ts.SourceFile;
  imports: ImportFact[];
  isModule: boolean;
  /** For a script in JavaScript: what V8 makes of it. */
  script?: { refusal?: Refusal };
  /** The name that its only export stands for. */
  soleExport?: string;
  /** The names that checks use. */
  tested: string[];
  checker: ts.TypeChecker;
}
