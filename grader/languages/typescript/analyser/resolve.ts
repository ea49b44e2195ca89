import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { ts } from "ts-morph";
import type { ImportFact } from "../../../model/source/outline.js";
import { nearest } from "../../../support/words.js";
import { BUNDLED_LIBRARIES, packageOf } from "../code.js";
import { findSource } from "../find-source.js";
import { descendants, dottedName, isLoading, namesDeclaredBy } from "./nodes.js";
import type { Source } from "./unit.js";

/** Every module name that a file imports or requires. */
export function specifiersIn(file: ts.SourceFile): ts.StringLiteralLike[] {
  const isOwn = hasOwnRequire(file);
  return descendants(file)
    .filter(ts.isStringLiteralLike)
    .filter(isSpecifier)
    .filter(({ parent }) => !(isOwn && parent.getText().startsWith("require")));
}

/** Whether the file may load one that `specifiersIn` does not name. */
export function loadsByName(file: ts.SourceFile): boolean {
  return descendants(file).some((node) => {
    if (ts.isCallExpression(node) && isLoading(node))
      return !node.arguments.slice(0, 1).every(ts.isStringLiteralLike);
    if (!ts.isIdentifier(node) || !/^(require|createRequire)$/.test(node.text)) return false;
    const isUsual = ts.isCallExpression(node.parent)
      ? node.parent.expression === node && node.text === "require"
      : dottedName(node.parent as ts.Expression) === "require.main";
    return !isUsual;
  });
}

/** One that has nothing to do with modules. */
function hasOwnRequire(file: ts.SourceFile): boolean {
  return (
    file.statements.flatMap(namesDeclaredBy).includes("require") &&
    !/\bcreateRequire\b|\bdeclare\b/.test(file.text)
  );
}

export function isSpecifier({ parent }: ts.Node): boolean {
  if (ts.isCallExpression(parent)) return isLoading(parent);
  return (
    ts.isImportDeclaration(parent) ||
    ts.isExportDeclaration(parent) ||
    ts.isExternalModuleReference(parent)
  );
}

/** Only the work copy's files are ever candidates, so no import can lead out of the submission. */
export function resolveImport(
  specifier: string,
  from: string,
  sources: Source[],
  packages: string[] = [],
): ImportFact["target"] {
  if (!/^(\.|\/|file:)/.test(specifier)) {
    const isOffered = [...BUNDLED_LIBRARIES, ...packages].includes(packageOf(specifier));
    if (isBuiltin(specifier) || isOffered) return { kind: "library" };
    return missing("that package is not available to the grader", specifier, from, sources, true);
  }
  const wanted = posix.join(posix.dirname(from), specifier);
  const found =
    (specifier.startsWith(".") ? findSource(wanted, pathsOf(sources)) : undefined) ??
    // A helper may have stood in a folder that was not handed in.
    findSource(
      posix.join(posix.dirname(from), posix.basename(specifier)),
      pathsOf(sources.filter(({ provided }) => provided)),
    );
  return found
    ? { kind: "file", path: found }
    : missing("no such file was handed in", specifier, from, sources, false);
}

function missing(
  reason: string,
  specifier: string,
  from: string,
  sources: Source[],
  exact: boolean,
): ImportFact["target"] {
  const neighbours = sources.filter(
    ({ path }) =>
      path !== from && posix.dirname(path) === posix.dirname(from) && !path.endsWith(".json"),
  );
  const stems = neighbours.map(({ path }) => posix.parse(path).name);
  const { name } = posix.parse(specifier);
  const meant = exact ? stems.find((stem) => stem === name) : nearest(name, stems);
  return { kind: "missing", reason, meant: meant && `./${meant}` };
}

function pathsOf(sources: Source[]): string[] {
  return sources.map(({ path }) => path);
}

/**
 * The names that an import asks of one of the submission's files, and that the file does not
 * export.
 */
export function lackingExports(
  file: ts.SourceFile,
  { module, target }: ImportFact,
  checker: ts.TypeChecker,
): string[] {
  if (target.kind !== "file") return [];
  return file.statements
    .filter(ts.isImportDeclaration)
    .flatMap(({ moduleSpecifier, importClause }) => {
      if (!ts.isStringLiteral(moduleSpecifier) || moduleSpecifier.text !== module || !importClause)
        return [];
      const { name, namedBindings } = importClause;
      const named = namedBindings && ts.isNamedImports(namedBindings) ? namedBindings.elements : [];
      const wanted = [
        ...(name ? ["default"] : []),
        ...named.map((element) => (element.propertyName ?? element.name).text),
      ];
      const exports = checker.getSymbolAtLocation(moduleSpecifier)?.exports;
      // CommonJS exports are only known when the file runs.
      if (
        exports?.has(ts.InternalSymbolName.ExportEquals) ||
        exports?.has(ts.InternalSymbolName.ExportStar)
      )
        return [];
      return wanted.filter((exported) => !exports?.has(ts.escapeLeadingUnderscores(exported)));
    });
}
