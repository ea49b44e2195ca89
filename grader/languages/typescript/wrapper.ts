/** The function that a file's compiled body runs in. */

import { type CompiledModule, FRAME, HOOKS, SCRATCH, TOP_LEVEL } from "./code.js";

/** What Node gives a script, in the order of its `arguments`. */
export const SCRIPT_PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];

/**
 * Gives `(hooks) => (exports, require, …) => function (…) { body }`, with the body still starting
 * on the first line. `waits`: some import awaits at its top level, and must finish first.
 */
export function wrap(module: CompiledModule, waits = false): string {
  const { body, names, isModule, isStrict, topLevelAwait, looksUpImports } = module;
  const bindings = names.map(
    (name) => `["${name}", { get: () => ${name}, set: (${SCRATCH}) => ${name} = ${SCRATCH} }]`,
  );
  const strict = isStrict ? '"use strict";' : "";
  const start = `${strict}${waits ? "await " : ""}${HOOKS}.link([${bindings}]);`;
  // A module may use a script's names too, but is free to declare its own.
  const parameters = isModule ? "" : SCRIPT_PARAMETERS;
  const head = `${topLevelAwait || waits ? "async " : ""}function ${TOP_LEVEL}(${parameters})`;
  const scope = looksUpImports ? `with (${HOOKS}.imported) ` : "";
  return `(${HOOKS}, ${SCRATCH}, ${FRAME} = {}) => (${SCRIPT_PARAMETERS}) => { ${scope}return ${head} {${start}${body}\n}; }`;
}
