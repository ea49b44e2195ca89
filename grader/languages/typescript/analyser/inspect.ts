/** The analyser's core. It reaches no Node module: what it needs is in the `Machine`. */

import type { Outline, PartialOutline } from "../../../model/source/outline.js";
import { unique } from "../../../support/collections.js";
import { syntaxError, typeDiagnostics } from "../checkers/diagnostics.js";
import { isolationOf, strongest } from "../checkers/isolation.js";
import type { Code } from "../code.js";
import { compile } from "../compile/compile.js";
import { syntaxTreeOf } from "../edits/syntax.js";
import { fileComment } from "../outline/comments.js";
import { findConstructs } from "../outline/constructs.js";
import { findFunctions, findStrings, findVariables } from "../outline/declarations.js";
import { findFlow } from "../outline/flow.js";
import { findStatements } from "../outline/statements.js";
import { findUses } from "../outline/uses.js";
import { tokensOf } from "../tokens.js";
import type { Answer, Questions } from "./messages.js";
import { loadProgram } from "./project.js";
import { findImports, importedFile } from "./resolve.js";
import { compileSnippets } from "./snippets.js";
import type { Machine, Request, Unit } from "./unit.js";

type Inspection = Answer<"inspect"> & { code: Code };

interface Analysis {
  inspection: Inspection;
  /** Valid until the next program is loaded. */
  outline(): Outline;
}

/** Anything longer is a bundle that was handed in by mistake, and slow to compile. */
const LONGEST_UNNAMED_FILE = 300_000;

export function analyserOn(machine: Machine): Questions {
  let latest: { key: string; analysis: Analysis } | undefined;
  const analysisOf = (request: Request): Analysis => {
    const key = JSON.stringify(request);
    if (latest?.key !== key) latest = undefined;
    latest ??= { key, analysis: analyse(request, machine) };
    return latest.analysis;
  };
  return {
    inspect: (request) => withLoadable(request, (each) => analysisOf(each).inspection),
    outline: (request) => analysisOf(request).outline(),
    tokens: tokensOf,
  };
}

function analyse(given: Request, machine: Machine): Analysis {
  const request = withStepsImports(given);
  const { typeCheck, replaceable, trials } = request;
  const snippets = compileSnippets(request.snippets ?? [], machine);
  let units = loadProgram(request, "small", machine);
  const isolation = strongest(units.map(isolationOf));
  // Node's own types take seconds to load, so only code that may need them pays for them.
  if (isolation !== "reload" && typeCheck) units = loadProgram(request, "node", machine);

  const code: Code = {
    modules: {},
    snippets: Object.fromEntries(snippets.map(({ source, code }) => [source, code])),
    libraries: machine.packageFolders(request.packages),
  };
  const diagnostics = units.flatMap((unit) => {
    const { module, error } = compile(unit, { replaceable, trials, parseError: syntaxError(unit) });
    code.modules[unit.path] = module;
    return error ?? [];
  });

  const own = units.filter((unit) => !unit.provided && !unit.json);
  // What a parser makes of a broken file is guesswork, and no ground for a deduction.
  const sound = own.filter((unit) => code.modules[unit.path]?.body !== undefined);
  const partialOutline: PartialOutline = {
    files: own.map(({ path, file }) => ({
      path,
      // The parser's own copy may have had its comments respelt.
      text: request.sources.find((source) => source.path === path)?.text ?? file.text,
      documentation: { comment: fileComment(file) },
    })),
    functions: units.flatMap(findFunctions),
    imports: own.flatMap(findImports),
    strings: own.flatMap(findStrings),
    diagnostics,
  };
  const treeOf = ({ path, file, checker }: Unit) => [path, syntaxTreeOf(file, checker)] as const;
  const inspection = {
    partialOutline,
    code,
    isolation: strongest([isolation, ...snippets.map((snippet) => snippet.isolation)]),
    syntax: trials ? Object.fromEntries(sound.map(treeOf)) : undefined,
  };

  const outline = (): Outline => {
    const uses = findUses(units);
    const runnable = units.filter((unit) => unit.provided || sound.includes(unit));
    const { flow, slotOf } = findFlow(runnable, request.snippets ?? []);
    return {
      ...partialOutline,
      statements: own.flatMap((unit) => findStatements(unit, uses)),
      uses,
      flow,
      constructs: sound.flatMap((unit) => findConstructs(unit, slotOf)),
      variables: own.flatMap(findVariables),
      diagnostics: [...diagnostics, ...(typeCheck ? sound.flatMap(typeDiagnostics) : [])],
    };
  };
  return { inspection, outline };
}

/** A `run` step imports as the student's file would, also a helper which that file does not use. */
function withStepsImports(request: Request): Request {
  const { snippets = [], entries, sources } = request;
  const specifiers = snippets.flatMap((text) => text.match(/(?<=["'`])\.\.?\/[^"'`\n]+/g) ?? []);
  const imported = unique(specifiers).flatMap((specifier) =>
    entries.flatMap((entry) => importedFile(specifier, entry, sources) ?? []),
  );
  return { ...request, entries: unique([...entries, ...imported]) };
}

/** Code that works out what to load can load any file. The outline still holds only those it names. */
function withLoadable(request: Request, inspect: (request: Request) => Inspection): Inspection {
  const named = inspect(request);
  const { code, partialOutline } = named;
  const loaders = Object.keys(code.modules).filter((path) => code.modules[path]?.loadsByName);
  if (loaders.length === 0) return named;
  const { sources, replaceable, packages } = request;
  const entries = sources
    .filter(({ path, text }) => !path.endsWith(".json") && text.length <= LONGEST_UNNAMED_FILE)
    .map(({ path }) => path);
  const all = inspect({ sources, replaceable, packages, entries, typeCheck: false });
  // A literal that a case replaces may stand in any of them, and is taken for the loader's own.
  const literals = all.partialOutline.strings
    .filter(({ text }) => replaceable.includes(text))
    .flatMap(({ text }) => loaders.map((file) => ({ text, at: { file, line: 1 } })));
  return {
    ...named,
    partialOutline: { ...partialOutline, strings: [...partialOutline.strings, ...literals] },
    code: { ...code, modules: { ...all.code.modules, ...code.modules } },
  };
}
