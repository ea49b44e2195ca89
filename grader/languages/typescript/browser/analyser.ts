/** The analyser in a browser's worker. */

import { parse } from "acorn";
import { expose } from "comlink";
import { analyserOn } from "../analyser/inspect.js";
import type { Questions } from "../analyser/messages.js";
import { type Machine, refusalIn, type Typings } from "../analyser/unit.js";
import { BUNDLED_LIBRARIES } from "../code.js";
import { SCRIPT_PARAMETERS } from "../wrapper.js";
import { inWordsOfV8 } from "./engine-words.js";
import { isBuiltIn, type NodeFacts } from "./node-facts.js";

export type TypeDeclarations = Record<Typings, Record<string, string>>;

export interface WorkerAnalyser extends Pick<Questions, "inspect" | "outline"> {
  setUp(node: NodeFacts, types: TypeDeclarations): void;
}

export function serve(port: MessagePort): void {
  let questions: Questions;
  const analyser: WorkerAnalyser = {
    setUp(node, types) {
      questions = analyserOn(machineLike(node, types));
    },
    inspect: (request) => questions.inspect(request),
    outline: (request) => questions.outline(request),
  };
  expose(analyser, port);
}

function machineLike(node: NodeFacts, types: TypeDeclarations): Machine {
  return {
    typeDeclarations: (typings) => ({ ...types.small, ...types[typings] }),
    packageFolders: (packages) =>
      Object.fromEntries(
        [...BUNDLED_LIBRARIES, ...(packages?.names ?? [])].map((name) => [name, ""]),
      ),
    refusalOf(script) {
      try {
        // A first line for the shell is allowed in a file, and not in a function.
        Function(...SCRIPT_PARAMETERS, script.replace(/^#!/, "//"));
        return undefined;
      } catch (error) {
        return refusalIn(script, faultyLineOf(script), inWordsOfV8(error as Error).message);
      }
    },
    isBuiltIn: (specifier) => isBuiltIn(specifier, node),
    isGlobal: (name) => node.globals.includes(name) || name in Object.prototype,
  };
}

/** Chromium does not say where a syntax error is. */
function faultyLineOf(script: string): number {
  try {
    parse(script, { ecmaVersion: "latest", allowReturnOutsideFunction: true });
    return 1;
  } catch (error) {
    return (error as { loc?: { line: number } }).loc?.line ?? 1;
  }
}
