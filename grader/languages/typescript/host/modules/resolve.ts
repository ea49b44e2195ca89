/** Finds the file that a program asks for, also by a name which it has worked out. */

import { dirname, isAbsolute, join, relative } from "pathe";
import type { Job } from "../../../../model/running/protocol.js";
import type { Code, CompiledModule } from "../../code.js";
import { findSource } from "../../find-source.js";
import { CannotRun } from "../errors.js";
import { platform } from "../platform.js";
import { currentStack } from "../stack.js";

/** Its path in the work copy, outside which nothing is found. */
export function findFile(
  specifier: string,
  from: string,
  { code, root }: Job<Code>,
): string | undefined {
  const { imports = {} } = code.modules[from] ?? {};
  if (Object.hasOwn(imports, specifier)) return imports[specifier];
  const name = pathIn(specifier);
  if (!/^(\.\.?(\/|$)|\/)/.test(name)) return undefined;
  const own = isAbsolute(name) ? relative(root, name) : join(dirname(from), name);
  // Programs run from the top of the copy, and their authors may have run them from their folder.
  const places = isAbsolute(name) ? [own, join(dirname(from), own)] : [own];
  // Data is looked for on disk, since a case may give it, or the program write it.
  const isData = (path: string): boolean =>
    path.endsWith(".json") && platform.readFile(join(root, path)) !== undefined;
  return places
    .filter((path) => !path.startsWith("../"))
    .map((path) =>
      findSource(path, [...Object.keys(code.modules), ...[path, `${path}.json`].filter(isData)]),
    )
    .find((path) => path !== undefined);
}

/** A `file:` address as a path. Anything else stays as it is. */
export function pathIn(specifier: string): string {
  return specifier.startsWith("file:") ? platform.fileURLToPath(specifier) : specifier;
}

export function readJson(filename: string): ReturnType<JSON["parse"]> {
  return JSON.parse(platform.readFile(filename)?.replace(/^\uFEFF/, "") ?? "");
}

export function notFound(
  module: string,
  file: string,
  { modules }: Code,
  code = "MODULE_NOT_FOUND",
): never {
  // The outline has the place of a name that stands in the source.
  const at = modules[file]?.loadsByName ? currentStack()[0] : undefined;
  const line = at?.file === file ? at.line : undefined;
  throw Object.assign(new CannotRun({ kind: "bad-import", file, module, line }), { code });
}

/** Whether something that the module imports, at any remove, awaits at its top level. */
export function importsAwait(
  module: CompiledModule,
  code: Code,
  seen = new Set([module]),
): boolean {
  return module.links.some(({ specifier }) => {
    const linked = code.modules[module.imports[specifier] ?? ""];
    if (!linked || seen.has(linked)) return false;
    return linked.topLevelAwait || importsAwait(linked, code, seen.add(linked));
  });
}
