import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { Project, type SourceFile, ts } from "ts-morph";
import { TooDeep } from "../../../model/language.js";
import { filesUnder } from "../../../support/system/files.js";
import { builtFile, packageFolder } from "../../../support/system/installation.js";
import { SMALL_NODE_TYPES } from "../checkers/plain.js";
import { BUNDLED_LIBRARIES, CHECKING_OPTIONS, META_TYPES } from "../code.js";
import { isModule } from "./module-kind.js";
import { placeAt, placeOf, WORK } from "./nodes.js";
import { resolveImport, specifiersIn } from "./resolve.js";
import { soleExportName } from "./sole-export.js";
import type { Request, Source, Unit } from "./unit.js";
import { refusalOf, withoutHtmlComments } from "./v8-syntax.js";

export type { Source, Unit } from "./unit.js";

export interface Program {
  units: Unit[];
  compiler: ts.Program;
  checker: ts.TypeChecker;
}

export type Typings = "small" | "node";

const COMPILER_OPTIONS: ts.CompilerOptions = {
  ...ts.convertCompilerOptionsFromJson(CHECKING_OPTIONS, WORK).options,
  noUnusedLocals: true,
  noUnusedParameters: true,
  types: [],
  lib: undefined,
  noLib: true,
};

const DOC_COMMENT = /^\s*\/\*\*[\s\S]*?\*\//gm;

/** Projects outlive submissions, so that the standard library is parsed once. */
const projects = new Map<Typings, { project: Project; loaded: SourceFile[] }>();
let currentSources: Source[] = [];

/** Parses the entry files and all that they import. */
export function loadProgram(
  request: Pick<Request, "sources" | "entries" | "packages" | "tested" | "snippets">,
  typings: Typings,
): Program {
  const { sources, entries, packages } = request;
  const state = projects.get(typings) ?? { project: createProject(typings), loaded: [] };
  projects.set(typings, state);
  const previous = state.loaded.splice(0);
  currentSources = sources;

  const parsed: Omit<Unit, "checker" | "tested">[] = [];
  const paths = new Set(entries);
  for (const path of paths) {
    const source = sources.find((candidate) => candidate.path === path);
    if (!source) continue;
    const script = /\.c?js$/.test(path) ? { refusal: refusalOf(source.text) } : undefined;
    const isValidScript = script !== undefined && !script.refusal;
    const text = isValidScript ? withoutHtmlComments(source.text) : source.text;
    // A provided helper is the same for every student, and need not be parsed again.
    const kept = previous.find(
      (file) =>
        source.provided && file.getFilePath() === compilerPath(path) && file.getFullText() === text,
    );
    const added =
      kept ?? state.project.createSourceFile(compilerPath(path), text, { overwrite: true });
    state.loaded.push(added);
    if (!kept) checkDepth(added.compilerNode);
    const imports = specifiersIn(added.compilerNode).map((specifier) => ({
      module: specifier.text,
      at: placeOf(specifier),
      target: resolveImport(specifier.text, path, sources, packages?.names),
    }));
    for (const { target } of imports) if (target.kind === "file") paths.add(target.path);
    const asModule = isModule(added.compilerNode, isValidScript, sources);
    parsed.push({
      path,
      provided: source.provided,
      json: path.endsWith(".json"),
      file: added.compilerNode,
      imports,
      isModule: asModule,
      script: asModule ? undefined : script,
    });
  }
  for (const file of previous)
    if (!state.loaded.includes(file)) state.project.removeSourceFile(file);
  const compiler = state.project.getProgram().compilerObject;
  const checker = compiler.getTypeChecker();
  const own = parsed.filter(({ provided }) => !provided).map(({ file }) => file);
  const units = parsed.map((unit) => ({
    ...unit,
    checker,
    tested: request.tested ?? [],
    soleExport: entries.includes(unit.path) ? soleExportName(unit.file, own, request) : undefined,
  }));
  return { units, compiler, checker };
}

/** The compiler's passes are recursive, and past some depth would run out of stack. */
function checkDepth(file: ts.SourceFile): void {
  const pending: [ts.Node, number][] = [[file, 0]];
  for (const [node, depth] of pending) {
    if (depth > TooDeep.LIMIT) throw new TooDeep(placeAt(file, node.end));
    ts.forEachChild(node, (child) => void pending.push([child, depth + 1]));
  }
}

function compilerPath(path: string): string {
  return WORK + path;
}

function createProject(typings: Typings): Project {
  const project = new Project({
    useInMemoryFileSystem: true,
    // The build joins the standard library into one file without comments, which loads several
    // times faster.
    skipLoadingLibFiles: true,
    compilerOptions: COMPILER_OPTIONS,
    resolutionHost: () => ({
      resolveModuleNames: (names, from) => names.map((name) => resolveForCompiler(name, from)),
    }),
  });
  const nodeTypes = packageFolder("@types/node");
  const add = (path: string, text: string): unknown =>
    project.createSourceFile(`/types/${path}`, text);
  add("lib.d.ts", readFileSync(builtFile("standard-library.txt"), "utf8"));
  for (const { path, read } of filesUnder(nodeTypes)) {
    const wanted = typings === "node" ? !/^ts\d/.test(path) : path.startsWith("assert");
    if (wanted && path.endsWith(".d.ts"))
      add(`node/${path}`, read().toString().replace(DOC_COMMENT, ""));
  }
  if (typings === "small") add("small.d.ts", SMALL_NODE_TYPES);
  else {
    add("meta.d.ts", META_TYPES);
    for (const name of BUNDLED_LIBRARIES) {
      add(
        `${name}.d.ts`,
        readFileSync(join(packageFolder(`@types/${name}`), "index.d.ts"), "utf8"),
      );
    }
  }
  return project;
}

function resolveForCompiler(specifier: string, from: string): ts.ResolvedModuleFull | undefined {
  if (!from.startsWith(WORK)) return undefined;
  if (BUNDLED_LIBRARIES.includes(specifier)) {
    return { resolvedFileName: `/types/${specifier}.d.ts`, extension: ts.Extension.Dts };
  }
  const target = resolveImport(specifier, from.slice(WORK.length), currentSources);
  if (target.kind !== "file") return undefined;
  return { resolvedFileName: compilerPath(target.path), extension: posix.extname(target.path) };
}
