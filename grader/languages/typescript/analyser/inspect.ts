import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { ts } from "ts-morph";
import type { Outline, PartialOutline } from "../../../model/source/outline.js";
import { packageFolder } from "../../../support/system/installation.js";
import { syntaxErrors, typeDiagnostics } from "../checkers/diagnostics.js";
import { isolationOf, strongest } from "../checkers/reach.js";
import { BUNDLED_LIBRARIES, type Code } from "../code.js";
import { compile } from "../compile/compile.js";
import { compileSnippets } from "../compile/snippets.js";
import { scaffoldOf } from "../edits/scaffold.js";
import { syntaxTreeOf } from "../edits/syntax.js";
import { findVariants } from "../edits/variants.js";
import { fileComment } from "../outline/comments.js";
import { findConstructs } from "../outline/constructs.js";
import { findFunctions, findStrings, findVariables } from "../outline/declarations.js";
import { findFlow } from "../outline/flow.js";
import { findStatements } from "../outline/statements.js";
import { findUses } from "../outline/uses.js";
import type { Answer } from "./messages.js";
import { loadProgram, type Program } from "./project.js";
import { lackingExports } from "./resolve.js";
import type { Request, Unit } from "./unit.js";

export type { Request } from "./unit.js";

interface Reading extends Program {
  request: Request;
  partialOutline: PartialOutline;
  /** The student's files, and those of them that can run. */
  own: Unit[];
  sound: Unit[];
}

/** The compiler holds one program at a time, and this is what is known of it. */
let latest: Reading | undefined;

export function inspect(request: Request): Answer<"inspect"> {
  const { typeCheck, replaceable, variants } = request;
  latest = undefined;
  const snippets = compileSnippets(request.snippets ?? []);
  let program = loadProgram(request, "small");
  const isolation = strongest(program.units.map((unit) => isolationOf(unit, program.checker)));
  // Node's own types take seconds to load, so only code that may need them pays for them.
  if (isolation !== "reload" && typeCheck) program = loadProgram(request, "node");
  const { units, checker } = program;

  const code: Code = {
    modules: {},
    snippets: snippets.code,
    libraries: librariesFor(request),
  };
  const broken: Outline["diagnostics"] = [];
  for (const unit of units) {
    const [parseError] = syntaxErrors(unit, program.compiler);
    const { module, error } = compile(unit, { replaceable, parseError });
    code.modules[unit.path] = module;
    if (error) broken.push(error);
  }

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
    functions: units.flatMap((unit) => findFunctions(unit, checker)),
    imports: own.flatMap((unit) =>
      unit.imports.map((fact) => ({ ...fact, lacking: lackingExports(unit.file, fact, checker) })),
    ),
    strings: own.flatMap(findStrings),
    diagnostics: broken,
  };
  latest = { ...program, request, partialOutline, own, sound };
  const byPath = <Fact>(find: (file: ts.SourceFile) => Fact): Record<string, Fact> | undefined =>
    request.trials
      ? Object.fromEntries(sound.map(({ path, file }) => [path, find(file)]))
      : undefined;
  return {
    partialOutline,
    code: { ...code, scaffolds: byPath(scaffoldOf) },
    isolation: strongest([isolation, snippets.isolation]),
    syntax: byPath((file) => syntaxTreeOf(file, checker)),
    variants: variants ? sound.flatMap((unit) => findVariants(unit, checker)) : undefined,
  };
}

export function outline(request: Request): Outline {
  if (!isDeepStrictEqual(request, latest?.request)) inspect(request);
  const { units, checker, compiler, partialOutline, own, sound } = latest as Reading;
  const uses = findUses(units, checker);
  const runnable = units.filter((unit) => unit.provided || sound.includes(unit));
  const { flow, slotOf } = findFlow(runnable, checker, request.snippets ?? []);
  return {
    ...partialOutline,
    statements: own.flatMap((unit) => findStatements(unit, uses, request.tested ?? [])),
    uses,
    flow,
    constructs: sound.flatMap((unit) => findConstructs(unit, checker, slotOf)),
    variables: own.flatMap((unit) => findVariables(unit, checker)),
    diagnostics: [
      ...partialOutline.diagnostics,
      ...(request.typeCheck ? sound.flatMap((unit) => typeDiagnostics(unit, compiler)) : []),
    ],
  };
}

/** The course's own copy of a package wins over the grader's. */
function librariesFor({ packages }: Request): Code["libraries"] {
  const { names = [], folders = [] } = packages ?? {};
  return Object.fromEntries([
    ...BUNDLED_LIBRARIES.map((name) => [name, dirname(packageFolder(name))]),
    ...names.map((name) => [name, folders.find((folder) => existsSync(join(folder, name)))]),
  ]);
}
