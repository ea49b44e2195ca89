/** The programs and data that the students' page carries for each language. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compiledLibrary } from "../../../languages/python/browser/compiled-library.js";
import { describePython } from "../../../languages/python/browser/describe-python.js";
import { HOST_FOLDER } from "../../../languages/python/interpreter.js";
import { nodeMachine } from "../../../languages/typescript/analyser/node-machine.js";
import type { TypeDeclarations } from "../../../languages/typescript/browser/analyser.js";
import { describeNode } from "../../../languages/typescript/browser/describe-node.js";
import type { Asset } from "../../../student-page/course.js";
import { filesUnder } from "../../../support/system/files.js";
import { builtFile, packageFolder } from "../../../support/system/installation.js";

export type Assets = Partial<Record<Asset, Uint8Array | string>>;

export function pageFile(name: string): Buffer {
  return readFileSync(builtFile(`page/${name}`));
}

export function typescriptAssets(): Assets {
  const [small, node] = [
    nodeMachine.typeDeclarations("small"),
    nodeMachine.typeDeclarations("node"),
  ];
  const differing = Object.entries(node).filter(([path, text]) => small[path] !== text);
  const types: TypeDeclarations = { small, node: Object.fromEntries(differing) };
  return {
    "node.json": JSON.stringify(describeNode()),
    "node-types.json": JSON.stringify(types),
    "analyser.js": pageFile("analyser.js"),
    "javascript-host.js": pageFile("javascript-host.js"),
  };
}

/** `command` is the instructor's interpreter. */
export async function pythonAssets(packages: string[], command?: string): Promise<Assets> {
  const installed = (name: string, path: string): Buffer =>
    readFileSync(join(packageFolder(name), path));
  const host = filesUnder(builtFile(HOST_FOLDER))
    .filter(({ path }) => /^(?!unix|testing).*\.py$/.test(path))
    .map(({ path, read }) => [path, Buffer.from(read()).toString()]);
  return {
    "python.json": JSON.stringify(await describePython(packages, command)),
    "python-host.js": pageFile("python-host.js"),
    "python-host.json": JSON.stringify(Object.fromEntries(host)),
    "pyodide.wasm": installed("pyodide", "pyodide.asm.wasm"),
    "python-library.zip": await compiledLibrary(),
    "ruff.wasm": installed("@astral-sh/ruff-wasm-nodejs", "ruff_wasm_bg.wasm"),
    "web-tree-sitter.wasm": readFileSync(builtFile("web-tree-sitter.wasm")),
    "tree-sitter-python.wasm": readFileSync(builtFile("tree-sitter-python.wasm")),
  };
}
