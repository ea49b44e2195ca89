/**
 * Compiles the source of `run` steps. They are the same for every student, so each is done once.
 */

import type { Isolation } from "../../../model/running/protocol.js";
import { loadProgram } from "../analyser/project.js";
import { syntaxErrors } from "../checkers/diagnostics.js";
import { isolationOf, strongest } from "../checkers/reach.js";
import type { Code } from "../code.js";
import { compile } from "./compile.js";

const known = new Map<string, { code: Code["snippets"][string]; isolation: Isolation }>();

export function compileSnippets(sources: string[]): {
  code: Code["snippets"];
  isolation: Isolation;
} {
  const fresh = sources.filter((source) => !known.has(source));
  if (fresh.length > 0) learn(fresh);
  const found = [...known].filter(([source]) => sources.includes(source));
  return {
    code: Object.fromEntries(found.map(([source, { code }]) => [source, code])),
    isolation: strongest(found.map(([, { isolation }]) => isolation)),
  };
}

function learn(texts: string[]): void {
  const sources = texts.map((text, index) => ({
    path: `step-${index}.ts`,
    // As at Node's prompt, what looks like an object is one.
    text: /^\s*\{[^;]*\}\s*$/.test(text) ? `(${text})` : text,
    provided: false,
  }));
  const program = loadProgram({ sources, entries: sources.map(({ path }) => path) }, "small");
  for (const [index, unit] of program.units.entries()) {
    const [parseError] = syntaxErrors(unit, program.compiler);
    const { module, error } = compile(unit, { replaceable: [], parseError, isSnippet: true });
    const code = error ? { error: error.message } : module;
    known.set(texts[index] as string, { code, isolation: isolationOf(unit, program.checker) });
  }
}
