/** What the analyser is given, and what its passes look at. */

import type { SourceFile, ts } from "ts-morph";
import type { InspectionNeeds, Packages } from "../../../model/language.js";
import type { ImportFact } from "../../../model/source/outline.js";
import type { Source } from "../../sources.js";

/** All that the analyser needs of the place where it runs. */
export interface Machine {
  /** Texts by path, the standard library's among them. */
  typeDeclarations(typings: Typings): Record<string, string>;
  /** Each package that can be imported, and the `node_modules` folder that holds it. */
  packageFolders(packages?: Packages): Record<string, string>;
  /** Why the engine would not run this text as a script, if it would not. */
  refusalOf(script: string): Refusal | undefined;
  isBuiltIn(specifier: string): boolean;
  isGlobal(name: string): boolean;
}

/** The few of Node's types that most programs need, or all of them. */
export type Typings = "small" | "node";

interface Refusal {
  message: string;
  line: number;
}

export interface Request extends InspectionNeeds {
  sources: Source[];
  entries: string[];
}

/** One parsed file of the work copy. It is valid until the next program is loaded. */
export interface Unit {
  path: string;
  provided: boolean;
  json: boolean;
  /** The same tree twice: as ts-morph wraps it, and as the compiler has it. */
  wrapped: SourceFile;
  file: ts.SourceFile;
  imports: ImportFact[];
  isModule: boolean;
  /** For a script in JavaScript: what V8 makes of it. */
  script?: { refusal?: Refusal };
  /** The name that its only export stands for. */
  soleExport?: string;
  /** The names that checks use. */
  tested: string[];
  compiler: ts.Program;
  checker: ts.TypeChecker;
  machine: Machine;
}

/** From the engine's words for a syntax error on that line. */
export function refusalIn(script: string, line: number, words: string): Refusal {
  const hasAwait = /\bawait\s+[\w($]/.test(script.split("\n")[line - 1] ?? "");
  return { message: `${hasAwait ? "'await' works only inside an async function" : words}.`, line };
}
