/** Compiles the source of `run` steps. They are the same for every student, so each is done once. */

import type { Isolation } from "../../../model/running/protocol.js";
import { syntaxError } from "../checkers/diagnostics.js";
import { isolationOf } from "../checkers/isolation.js";
import type { Code } from "../code.js";
import { compile } from "../compile/compile.js";
import { loadProgram } from "./project.js";
import type { Machine } from "./unit.js";

interface Snippet {
  source: string;
  code: Code["snippets"][string];
  isolation: Isolation;
}

const known = new Map<string, Snippet>();

export function compileSnippets(texts: string[], machine: Machine): Snippet[] {
  const fresh = texts.filter((text) => !known.has(text));
  const sources = fresh.map((text, index) => ({
    path: `step-${index}.ts`,
    // As at Node's prompt, what looks like an object is one.
    text: /^\s*\{[^;]*\}\s*$/.test(text) ? `(${text})` : text,
    provided: false,
  }));
  const entries = sources.map(({ path }) => path);
  const units = fresh.length > 0 ? loadProgram({ sources, entries }, "small", machine) : [];
  for (const [index, unit] of units.entries()) {
    const source = fresh[index] as string;
    const parseError = syntaxError(unit);
    const { module, error } = compile(unit, { replaceable: [], parseError, isSnippet: true });
    const code = error ? { error: error.message } : module;
    known.set(source, { source, code, isolation: isolationOf(unit) });
  }
  return texts.flatMap((text) => known.get(text) ?? []);
}
