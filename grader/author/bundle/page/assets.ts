/** The programs and data that the students' page carries for each language. */

import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";
import { compiledLibrary } from "../../../languages/python/browser/compiled-library.js";
import { describePython } from "../../../languages/python/browser/describe-python.js";
import { HOST_FOLDER } from "../../../languages/python/interpreter.js";
import { nodeMachine } from "../../../languages/typescript/analyser/node-machine.js";
import type { TypeDeclarations } from "../../../languages/typescript/browser/analyser.js";
import { describeNode } from "../../../languages/typescript/browser/describe-node.js";
import { UserError } from "../../../model/errors.js";
import type { Asset } from "../../../student-page/course.js";
import { keptWithBuild } from "../../../support/system/build-cache.js";
import { filesUnder } from "../../../support/system/files.js";
import { builtFile, packageFolder } from "../../../support/system/installation.js";

export type Assets = Partial<Record<Asset, Uint8Array | string>>;

/** A higher quality takes many times as long, and saves a few per cent. */
const BROTLI = {
  params: { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 },
};

/** Only the programs are so large, and they are the same in every page. */
const LARGE_BYTES = 4_000_000;

/** As the page holds it. */
export async function packAsset(content: Uint8Array | string): Promise<string> {
  const compress = (): Promise<Uint8Array> => promisify(brotliCompress)(content, BROTLI);
  const name = `packed-${createHash("sha256").update(content).digest("hex").slice(0, 16)}`;
  const packed = await (content.length < LARGE_BYTES ? compress() : keptWithBuild(name, compress));
  return Buffer.from(packed).toString("base64");
}

export function pageFile(name: string): Buffer {
  if (!existsSync(builtFile("page")))
    throw new UserError("A course's package cannot make a page. Use the grader itself.");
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
