/** The small changes that a framework needs in the files, none of which moves a line. */

import { posix } from "node:path";
import type { WorkCopy } from "../../../model/files.js";
import type { TestRequest } from "../../../model/running/tests.js";
import { textFile } from "../../../support/content.js";
import { decodeText } from "../../../support/decode.js";
import { findSource } from "../find-source.js";

const SOURCE = /\.[cm]?[jt]s$/;
const RELATIVE_IMPORT =
  /(?<=(?:\bfrom|\bimport\(?|\b(?:require\w*|\w*[mM]ock|importActual)\()\s*["'])\.\.?\/[^"'\n]*/g;

/** Each import finds what it would find in a case. A suite's finds the student's file, wherever it is. */
export function adaptedCopy(copy: WorkCopy, { entry, tested, unskip }: TestRequest): WorkCopy {
  const paths = copy.files.map(({ path }) => path);
  const stemOf = (path: string): string => posix.basename(path).replace(SOURCE, "");
  const helpers = copy.files.filter(({ provided, path }) => provided && SOURCE.test(path));
  const redirected = (specifier: string, from: string): string => {
    const isSuite = from === entry && tested !== undefined;
    const path =
      Object.entries(copy.entries).find(
        ([name]) => isSuite && stemOf(name) === stemOf(specifier),
      )?.[1] ??
      findSource(posix.join(posix.dirname(from), specifier), paths) ??
      helpers.find((file) => stemOf(file.path) === stemOf(specifier))?.path;
    return path
      ? `./${posix.relative(posix.dirname(from), path)}`.replace("./../", "../")
      : specifier;
  };
  const files = copy.files.map((file) => {
    if (!SOURCE.test(file.path)) return file;
    const text = decodeText(file.read()).replace(RELATIVE_IMPORT, (specifier) =>
      redirected(specifier, file.path),
    );
    return {
      ...file,
      ...textFile(file.path, unskip && file.path === entry ? withoutSkips(text) : text),
    };
  });
  return { ...copy, files };
}

function withoutSkips(source: string): string {
  return source
    .replace(/(?<![\w$.])x(test|it|describe)(?=[.(])/g, "$1")
    .replace(/(?<=\b(?:test|it|describe|suite)(?:\.\w+)?)\.skip\b/g, "")
    .replace(
      /(?<=\b(?:test|it|describe|suite)\(.*,\s*\{[^{}]*\bskip:\s*)(true|"[^"\n]*"|'[^'\n]*')/g,
      "false",
    );
}
