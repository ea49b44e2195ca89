import type { DiagnosticFact } from "../../../model/source/outline.js";
import { attempt } from "../../../support/attempt.js";
import { getOrInsert } from "../../../support/collections.js";
import {
  awaits,
  hasImportOrExport,
  isExportedVariable,
  namesDeclaredBy,
} from "../analyser/nodes.js";
import { loadsByName } from "../analyser/resolve.js";
import type { Unit } from "../analyser/unit.js";
import type { CompiledModule } from "../code.js";
import { applyPatches } from "../patches.js";
import { earlyError } from "./early-errors.js";
import { type InstrumentedFile, instrument } from "./instrument.js";
import { directivesOf } from "./line-counters.js";
import { findLinks, isLink } from "./links.js";
import { compileFully, needsFullCompiler, runtimeNodes } from "./remove-types.js";
import { constantsOf, topLevelNames } from "./top-level.js";
import { transpile } from "./transpile.js";

interface Options {
  replaceable: string[];
  /** The source of a `run` step, whose last expression is its result. */
  isSnippet?: boolean;
  parseError?: DiagnosticFact;
  /** Also give what a trial needs to edit the file. */
  trials?: boolean;
}

interface Compiled {
  module: CompiledModule;
  error?: DiagnosticFact;
}

const compiledHelpers = new Map<string, Compiled>();

/**
 * Turns one file into the body of a function, for the host. A file that cannot run has no body, and an
 * error instead.
 */
export function compile(unit: Unit, options: Options): Compiled {
  if (!unit.provided) return compileAfresh(unit, options);
  const key = JSON.stringify([
    unit.path,
    unit.file.text,
    unit.imports,
    unit.isModule,
    unit.soleExport,
  ]);
  return getOrInsert(compiledHelpers, key, () => compileAfresh(unit, options));
}

function compileAfresh(unit: Unit, options: Options): Compiled {
  const { file, provided } = unit;
  const empty = withoutBody(unit, options);
  if (options.parseError) return { module: empty, error: options.parseError };
  if (unit.json) return { module: { ...empty, body: `module.exports = ${file.text};` } };

  const nodes = runtimeNodes(file, (node) => !isLink(node));
  const found = findLinks(unit, nodes);
  const { links, exports, source } = found;
  const linked = { ...empty, links, exports, names: topLevelNames(file, empty.isStrict) };
  const isJavaScript = unit.path.endsWith("js");
  const checked = (module: CompiledModule): Compiled => ({
    module,
    error: earlyError(unit, module),
  });
  const emit = (how: InstrumentedFile): Compiled => {
    const text = applyPatches(source, instrument(file, how));
    // JavaScript is left as it is, for V8 to take or refuse.
    if (isJavaScript) return checked({ ...linked, body: text });
    const body = nodes.some(needsFullCompiler) ? undefined : attempt(() => transpile(text));
    const quick = body === undefined ? undefined : checked({ ...linked, body });
    return quick && !quick.error ? quick : checked({ ...linked, ...compileFully(text) });
  };

  const role = options.isSnippet ? "snippet" : provided ? "helper" : "student";
  const how: InstrumentedFile = {
    ...found,
    role,
    replaceable: provided ? [] : options.replaceable,
  };
  const { module, error } = emit(how);
  // A helper's hooks move no declaration, so they give the truer line.
  if (error) return { module: empty, error: emit({ ...how, role: "helper" }).error ?? error };
  if (!options.trials || provided || module.lines) return { module };
  const patches = instrument(file, { ...how, countsLines: true });
  const [counted, traced] = [false, true].map((isTraced) =>
    isJavaScript
      ? undefined
      : attempt(() => transpile(applyPatches(source, patches, [], isTraced))),
  );
  return { module: { ...module, editable: { source, patches, bodies: [counted, traced] } } };
}

function withoutBody(unit: Unit, { isSnippet }: Options): CompiledModule {
  const { file, imports, isModule, provided } = unit;
  const asksForStrict = directivesOf(file).some((each) => /^.use strict.;?$/.test(each.getText()));
  return {
    imports: Object.fromEntries(
      imports.flatMap(({ module, target }) =>
        target.kind === "file" ? [[module, target.path]] : [],
      ),
    ),
    libraries: imports
      .filter(({ target }) => target.kind === "library")
      .map(({ module }) => module),
    loadsByName: loadsByName(file),
    isModule,
    // A step may await, as at Node's prompt, and is no stricter for it.
    isStrict: isSnippet ? hasImportOrExport(file) : isModule || asksForStrict,
    topLevelAwait: isModule && awaits(file),
    provided,
    names: [],
    links: [],
    exports: [],
    constants: isModule ? constantsOf(file) : [],
    exportedVariables: provided
      ? file.statements.filter(isExportedVariable).flatMap(namesDeclaredBy)
      : undefined,
    soleExport: unit.soleExport,
  };
}
