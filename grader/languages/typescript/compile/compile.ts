import { isBuiltin, SourceMap } from "node:module";
import { ts } from "ts-morph";
import type { DiagnosticFact } from "../../../model/source/outline.js";
import {
  awaits,
  hasImportOrExport,
  isExportedVariable,
  namesDeclaredBy,
} from "../analyser/nodes.js";
import type { Unit } from "../analyser/project.js";
import { loadsByName } from "../analyser/resolve.js";
import type { CompiledModule } from "../code.js";
import { earlyError } from "./early-errors.js";
import { instrument } from "./instrument.js";
import { type Links, unlink } from "./links.js";
import { constantsOf, topLevelNames } from "./top-level.js";

interface Options {
  replaceable: string[];
  /** The source of a `run` step, whose last expression is its result. */
  isSnippet?: boolean;
  parseError?: DiagnosticFact;
}

type Emitted = Pick<CompiledModule, "body" | "lines" | "names"> & Links;

const helperCache = new Map<string, Emitted>();

/**
 * Turns one file into the body of a function, for the host. A file that cannot run has no body, and an
 * error instead.
 */
export function compile(
  unit: Unit,
  options: Options,
): { module: CompiledModule; error?: DiagnosticFact } {
  const imports = unit.imports.flatMap(({ module, target }) =>
    target.kind === "file" ? [[module, target.path]] : [],
  );
  const module: CompiledModule = {
    lines: [],
    imports: Object.fromEntries(imports),
    packages: unit.imports
      .filter(({ module: name, target }) => target.kind === "library" && !isBuiltin(name))
      .map(({ module: name }) => name),
    loadsByName: loadsByName(unit.file),
    isModule: unit.isModule,
    isStrict: isStrict(unit, options),
    topLevelAwait: unit.isModule && awaits(unit.file),
    provided: unit.provided,
    names: [],
    links: [],
    exports: [],
    constants: unit.isModule ? constantsOf(unit.file) : [],
    exportedVariables: unit.provided
      ? unit.file.statements.filter(isExportedVariable).flatMap(namesDeclaredBy)
      : undefined,
    soleExport: unit.soleExport,
  };
  if (options.parseError) return { module, error: options.parseError };
  if (unit.json) return { module: { ...module, body: `module.exports = ${unit.file.text};` } };

  const whole = { ...module, ...(unit.provided ? emitHelper(unit) : emit(unit, options)) };
  const error = earlyError(unit, whole);
  return error ? { module, error } : { module: whole };
}

/** A step may await, as at Node's prompt, and is no stricter for it. */
function isStrict({ file, isModule }: Unit, { isSnippet }: Options): boolean {
  if (isSnippet) return hasImportOrExport(file);
  const firstReal = file.statements.findIndex(
    (statement) =>
      !ts.isExpressionStatement(statement) || !ts.isStringLiteral(statement.expression),
  );
  const directives = file.statements.slice(0, firstReal < 0 ? undefined : firstReal);
  return isModule || directives.some((directive) => /^.use strict.;?$/.test(directive.getText()));
}

function emitHelper(unit: Unit): Emitted {
  const emitted = helperCache.get(unit.file.text) ?? emit(unit, { replaceable: [] });
  helperCache.set(unit.file.text, emitted);
  return emitted;
}

function emit(unit: Unit, options: Options): Emitted {
  const { file, path, provided, checker } = unit;
  const role = options.isSnippet ? "snippet" : provided ? "helper" : "student";
  const isJavaScript = path.endsWith("js");
  const found: Emitted = { lines: [], names: [], links: [], exports: [] };
  const noteNames = (emitted: ts.SourceFile): ts.SourceFile => {
    found.names = topLevelNames(emitted, isStrict(unit, options));
    return emitted;
  };
  const { outputText, sourceMapText } = ts.transpileModule(file.text, {
    // The extension must not decide the kind of module, as .mjs would.
    fileName: isJavaScript ? "module.js" : "module.ts",
    compilerOptions: {
      module: ts.ModuleKind.Preserve,
      moduleDetection: unit.isModule ? ts.ModuleDetectionKind.Force : ts.ModuleDetectionKind.Legacy,
      // JavaScript is left as it is, for V8 to take or refuse.
      target: isJavaScript ? ts.ScriptTarget.ESNext : ts.ScriptTarget.ES2022,
      sourceMap: true,
      removeComments: true,
    },
    transformers: {
      before: [instrument(role, options.replaceable)],
      after: [unlink(file, checker, found), () => noteNames],
    },
  });
  const body = outputText.replace(/^#!/, "//").replace(/\n?\/\/# sourceMappingURL=.*$/, "");
  const map = new SourceMap(JSON.parse(sourceMapText ?? "{}"));
  const lines = body.split("\n").map((text, index) => {
    const entry = map.findEntry(index, Math.max(text.search(/\S/), 0));
    const last =
      "generatedLine" in entry && entry.generatedLine === index
        ? entry
        : map.findEntry(index, text.length);
    return "originalLine" in last ? Number(last.originalLine) + 1 : 1;
  });
  return { ...found, body, lines };
}
