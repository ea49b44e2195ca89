import { basename, dirname, join, parse } from "pathe";
import { ts } from "ts-morph";
import type { ImportFact } from "../../../model/source/outline.js";
import { groupBy } from "../../../support/collections.js";
import { nearest } from "../../../support/words.js";
import type { Source } from "../../sources.js";
import { BUNDLED_LIBRARIES, packageOf } from "../code.js";
import { findSource } from "../find-source.js";
import { descendants, dottedName, isLoading, loadedBy, namesDeclaredBy } from "./nodes.js";
import type { Machine, Request, Unit } from "./unit.js";

const PATH = /^(\.|\/|file:)/;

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
      return node.arguments.length > 0 && !loadedBy(node);
    if (!ts.isIdentifier(node) || !/^(require|createRequire)$/.test(node.text)) return false;
    const isUsual = ts.isCallExpression(node.parent)
      ? node.parent.expression === node && node.text === "require"
      : dottedName(node.parent) === "require.main";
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

export function resolveImport(
  specifier: string,
  from: string,
  { sources, packages }: Pick<Request, "sources" | "packages">,
  { isBuiltIn }: Machine,
): ImportFact["target"] {
  const path = importedFile(specifier, from, sources);
  if (path !== undefined) return { kind: "file", path };
  const offered = [...BUNDLED_LIBRARIES, ...(packages?.names ?? [])];
  if (isBuiltIn(specifier) || offered.includes(packageOf(specifier))) return { kind: "library" };

  const neighbours = sources
    .map(({ path }) => path)
    .filter((path) => path !== from && dirname(path) === dirname(from) && !path.endsWith(".json"))
    .map((path) => parse(path).name);
  const { name } = parse(specifier);
  const [reason, meant] = PATH.test(specifier)
    ? ["no such file was handed in", nearest(name, neighbours)]
    : ["that package is not available to the grader", neighbours.find((each) => each === name)];
  return { kind: "missing", reason, meant: meant && `./${meant}` };
}

/** Only the work copy's files are ever candidates, so no import can lead out of the submission. */
export function importedFile(specifier: string, from: string, all: Source[]): string | undefined {
  if (!PATH.test(specifier)) return undefined;
  const among = (sources: Source[], wanted: string): string | undefined => {
    const paths = sources.map(({ path }) => path);
    return findSource(join(dirname(from), wanted), paths);
  };
  const helpers = all.filter(({ provided }) => provided);
  const exact = specifier.startsWith(".") ? among(all, specifier) : undefined;
  // A helper may have stood in a folder that was not handed in.
  return exact ?? among(helpers, basename(specifier));
}

/** The file's imports, each with the names that it asks of another file in vain. */
export function findImports({ file, imports, checker }: Unit): ImportFact[] {
  const declarations = groupBy(
    file.statements.filter(ts.isImportDeclaration),
    ({ moduleSpecifier }) => (moduleSpecifier as ts.StringLiteral).text,
  );
  return imports.map((fact) => {
    const same = (fact.target.kind === "file" && declarations.get(fact.module)) || [];
    return { ...fact, lacking: same.flatMap((each) => lackingExports(each, checker)) };
  });
}

function lackingExports(declaration: ts.ImportDeclaration, checker: ts.TypeChecker): string[] {
  const exports = checker.getSymbolAtLocation(declaration.moduleSpecifier)?.exports;
  const { ExportEquals, ExportStar } = ts.InternalSymbolName;
  // CommonJS exports are only known when the file runs.
  if (exports?.has(ExportEquals) || exports?.has(ExportStar)) return [];
  const { name, namedBindings } = declaration.importClause ?? {};
  const named = namedBindings && ts.isNamedImports(namedBindings) ? namedBindings.elements : [];
  const wanted = named.map((element) => (element.propertyName ?? element.name).text);
  if (name) wanted.unshift("default");
  return wanted.filter((exported) => !exports?.has(ts.escapeLeadingUnderscores(exported)));
}
