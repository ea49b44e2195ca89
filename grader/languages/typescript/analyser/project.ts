import { extname } from "pathe";
import { Project, type SourceFile, ts } from "ts-morph";
import { TooDeep } from "../../../model/language.js";
import type { Source } from "../../sources.js";
import { BUNDLED_LIBRARIES, CHECKING_OPTIONS } from "../code.js";
import { soleExportName } from "../outline/sole-export.js";
import { isModule } from "./module-kind.js";
import { isInWork, placeAt, placeOf, WORK } from "./nodes.js";
import { importedFile, resolveImport, specifiersIn } from "./resolve.js";
import type { Machine, Request, Typings, Unit } from "./unit.js";

const COMPILER_OPTIONS: ts.CompilerOptions = {
  ...ts.convertCompilerOptionsFromJson(CHECKING_OPTIONS, WORK).options,
  noUnusedLocals: true,
  noUnusedParameters: true,
  types: [],
  lib: undefined,
  noLib: true,
};

const HTML_COMMENT = /<!--|(?<=(?:^|\*\/)[ \t]*)-->/gm;

/** Projects outlive submissions, so that the standard library is parsed once. */
const projects: Partial<Record<Typings, Project>> = {};
let currentSources: Source[] = [];

/** Parses the entry files and all that they import. */
export function loadProgram(
  request: Pick<Request, "sources" | "entries" | "packages" | "tested" | "snippets">,
  typings: Typings,
  machine: Machine,
): Unit[] {
  const { sources, entries, packages, tested = [] } = request;
  projects[typings] ??= createProject(machine.typeDeclarations(typings));
  const project = projects[typings];
  for (const previous of project.getSourceFiles())
    if (isInWork(previous.compilerNode) && !isSameHelper(previous, sources))
      project.removeSourceFile(previous);
  currentSources = sources;

  const parsed: Omit<Unit, "compiler" | "checker">[] = [];
  const paths = new Set(entries);
  for (const path of paths) {
    const source = sources.find((candidate) => candidate.path === path);
    if (!source) continue;
    const script = /\.c?js$/.test(path) ? { refusal: machine.refusalOf(source.text) } : undefined;
    const isValidScript = script !== undefined && !script.refusal;
    const text = isValidScript ? withoutHtmlComments(source.text, machine) : source.text;
    const wrapped =
      project.getSourceFile(WORK + path) ?? project.createSourceFile(WORK + path, text);
    const file = wrapped.compilerNode;
    checkDepth(file);
    const imports = specifiersIn(file).map((specifier) => ({
      module: specifier.text,
      at: placeOf(specifier),
      target: resolveImport(specifier.text, path, { sources, packages }, machine),
    }));
    for (const { target } of imports) if (target.kind === "file") paths.add(target.path);
    const asModule = isModule(file, isValidScript, sources);
    parsed.push({
      path,
      provided: source.provided,
      json: path.endsWith(".json"),
      wrapped,
      file,
      imports,
      isModule: asModule,
      script: asModule ? undefined : script,
      tested,
      machine,
    });
  }
  const compiler = project.getProgram().compilerObject;
  const own = parsed.filter(({ provided }) => !provided).map(({ file }) => file);
  return parsed.map((unit) => ({
    ...unit,
    compiler,
    checker: compiler.getTypeChecker(),
    soleExport: entries.includes(unit.path) ? soleExportName(unit.file, own, request) : undefined,
  }));
}

/** A provided helper is the same for every student and every save, and need not be parsed again. */
function isSameHelper(file: SourceFile, sources: Source[]): boolean {
  const source = sources.find(({ path }) => WORK + path === file.getFilePath());
  return source?.provided === true && source.text === file.getFullText();
}

/**
 * Respells the `<!--` and `-->` comments of a valid script as `//`, which TypeScript can read.
 * Every offset stays as it is.
 */
function withoutHtmlComments(script: string, { refusalOf }: Machine): string {
  return script.replace(HTML_COMMENT, (mark: string, offset: number) => {
    const [before, after] = [script.slice(0, offset), script.slice(offset + 2)];
    // A stray # is harmless in a string, a pattern or another comment.
    const isCode = refusalOf(`${before}${mark.slice(0, 2)}#${after}`) !== undefined;
    // `/* … */ --> 0` is a comment only at the start of a line, where it can be nothing else.
    const isOperator = mark === "-->" && refusalOf(`${before}--> )${after}`) !== undefined;
    return isCode && !isOperator ? `//${mark.slice(2)}` : mark;
  });
}

/** The compiler's passes are recursive, and past some depth would run out of stack. */
function checkDepth(file: ts.SourceFile): void {
  const pending: [ts.Node, number][] = [[file, 0]];
  for (const [node, depth] of pending) {
    if (depth > TooDeep.LIMIT) throw new TooDeep(placeAt(file, node.end));
    ts.forEachChild(node, (child) => void pending.push([child, depth + 1]));
  }
}

function createProject(declarations: Record<string, string>): Project {
  const project = new Project({
    useInMemoryFileSystem: true,
    skipLoadingLibFiles: true,
    compilerOptions: COMPILER_OPTIONS,
    resolutionHost: () => ({
      resolveModuleNames: (names, from) => names.map((name) => resolveForCompiler(name, from)),
    }),
  });
  for (const [path, text] of Object.entries(declarations))
    project.createSourceFile(`/types/${path}`, text);
  return project;
}

function resolveForCompiler(specifier: string, from: string): ts.ResolvedModuleFull | undefined {
  if (!from.startsWith(WORK)) return undefined;
  if (BUNDLED_LIBRARIES.includes(specifier))
    return { resolvedFileName: `/types/${specifier}.d.ts`, extension: ts.Extension.Dts };
  const path = importedFile(specifier, from.slice(WORK.length), currentSources);
  return path ? { resolvedFileName: WORK + path, extension: extname(path) } : undefined;
}
