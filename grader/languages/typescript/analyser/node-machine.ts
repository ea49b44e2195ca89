/** The `Machine` of an analyser that runs in Node. */

import { existsSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { compileFunction } from "node:vm";
import { messageOf } from "../../../model/errors.js";
import { builtFile, packageFolder } from "../../../support/system/installation.js";
import { BUNDLED_LIBRARIES } from "../code.js";
import { typeFiles } from "../editor-files.js";
import { SCRIPT_PARAMETERS } from "../wrapper.js";
import { type Machine, refusalIn } from "./unit.js";

const DOC_COMMENT = /^\s*\/\*\*[\s\S]*?\*\//gm;
/** Folders such as `node/ts5.6/` are for older compilers. */
const TYPE_FILES = { small: /^node\/assert.*\.d\.ts$/, node: /^(?!node\/ts\d).*\.d\.ts$/ };

/** The globals and modules that `checkers/isolation.ts` allows under "reload". */
const SMALL_NODE_TYPES = `
interface ImportMeta { url: string; main: boolean; dirname: string; filename: string }
declare var console: Record<"log" | "error" | "warn" | "info" | "debug", (...data: any[]) => void>;
declare var process: {
  argv: string[];
  exit(code?: number | string | null): never;
  stdout: { write(text: string | Uint8Array, encodingOrCallback?: any, callback?: any): boolean };
};
declare var module: { exports: any };
declare var exports: any;
declare var require: { (id: string): any; main: typeof module | undefined };
declare module "url" {
  export function fileURLToPath(url: string | { href: string }): string;
  export function pathToFileURL(path: string): Record<"href" | "pathname", string>;
}
declare module "node:url" { export * from "url"; }
`;

export const nodeMachine: Machine = {
  typeDeclarations: (typings) =>
    Object.fromEntries([
      // One file without comments, made by the build, loads several times faster than the many.
      ["lib.d.ts", readFileSync(builtFile("standard-library.txt"), "utf8")],
      ["small.d.ts", typings === "small" ? SMALL_NODE_TYPES : ""],
      ...typeFiles()
        .filter(({ path }) => TYPE_FILES[typings].test(path))
        .map(({ path, read }) => [path, Buffer.from(read()).toString().replace(DOC_COMMENT, "")]),
    ]),

  // The course's own copy of a package wins over the grader's.
  packageFolders: ({ names, folders } = { names: [], folders: [], versions: {} }) =>
    Object.fromEntries([
      ...BUNDLED_LIBRARIES.map((name) => [name, dirname(packageFolder(name))]),
      ...names.map((name) => [name, folders.find((folder) => existsSync(join(folder, name)))]),
    ]),

  refusalOf(script) {
    try {
      compileFunction(script, SCRIPT_PARAMETERS, { filename: "script" });
      return undefined;
    } catch (error) {
      const [, line = 1] = /^script:(\d+)\n/.exec((error as Error).stack ?? "") ?? [];
      return refusalIn(script, Number(line), messageOf(error));
    }
  },

  isBuiltIn: isBuiltin,
  isGlobal: (name) => name in globalThis,
};
