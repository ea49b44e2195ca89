import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { ts } from "ts-morph";
import type { ImportFact } from "../../../model/outline.js";
import { BUNDLED_LIBRARIES, EXTENSIONS } from "../code.js";
import { descendants, dottedName } from "./nodes.js";
import type { Source } from "./project.js";

/** Every module name that a file imports or requires. */
export function specifiersIn(file: ts.SourceFile): ts.StringLiteralLike[] {
  return descendants(file).filter(
    (node): node is ts.StringLiteralLike => ts.isStringLiteralLike(node) && isSpecifier(node),
  );
}

export function isSpecifier({ parent }: ts.Node): boolean {
  if (ts.isCallExpression(parent)) {
    return parent.expression.kind === ts.SyntaxKind.ImportKeyword || dottedName(parent.expression) === "require";
  }
  return ts.isImportDeclaration(parent) || ts.isExportDeclaration(parent) || ts.isExternalModuleReference(parent);
}

/** Only the work copy's files are ever candidates, so no import can lead out of the submission. */
export function resolveImport(specifier: string, from: string, sources: Source[]): ImportFact["target"] {
  if (!/^(\.|\/|file:)/.test(specifier)) {
    if (isBuiltin(specifier) || BUNDLED_LIBRARIES.includes(specifier)) return { kind: "library" };
    const neighbour = findSource(posix.join(posix.dirname(from), specifier), sources);
    const reason = neighbour
      ? `a file of your own is imported as "./${specifier}"`
      : "that package is not available to the grader";
    return { kind: "missing", reason };
  }
  const wanted = posix.join(posix.dirname(from), specifier);
  const found =
    (specifier.startsWith(".") ? findSource(wanted, sources) : undefined) ??
    // A helper may have stood in a folder that was not handed in.
    findSource(
      posix.join(posix.dirname(from), posix.basename(specifier)),
      sources.filter(({ provided }) => provided),
    );
  return found ? { kind: "file", path: found.path } : { kind: "missing", reason: "no such file was handed in" };
}

function findSource(wanted: string, sources: Source[]): Source | undefined {
  const stem = EXTENSIONS.includes(posix.extname(wanted)) ? wanted.replace(/\.\w+$/, "") : wanted;
  const paths = [stem, posix.join(stem, "index")].flatMap((base) => EXTENSIONS.map((extension) => base + extension));
  for (const path of [...paths, wanted, `${wanted}.json`]) {
    // Letter case is no obstacle on the student's own Mac or Windows machine.
    const found =
      sources.find((source) => source.path === path) ??
      sources.find((source) => source.path.toLowerCase() === path.toLowerCase());
    if (found) return found;
  }
  return undefined;
}
