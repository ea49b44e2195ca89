/** The editor's work on its way out, and files from outside on their way in. */

import { zipSync } from "fflate";
import { basename, extname } from "pathe";
import type { SourceText } from "../../model/results/grade.js";
import { parseName } from "../../submissions/choose/likeness.js";
import { bytesOf, contentOf } from "../../support/content.js";
import { utf8Of } from "../../support/decode.js";
import type { Files, PageAssignment, PageLanguage } from "../course.js";
import type { HandedFile } from "../workers/grader.js";
import type { Changes } from "./kept-work.js";

const DATA_EXTENSIONS = [".txt", ".csv", ".json"];
const OF_TOOLS = /(^|\/)(package(-lock)?|tsconfig)\.json$/;

export function handedFiles(files: Files): HandedFile[] {
  return Object.entries(files).map(([path, content]) => ({ path, bytes: bytesOf(content) }));
}

/** One file as it is, and several in a zip. */
export function download(files: Files, zipName: string): void {
  const all = handedFiles(files);
  const [only] = all.length === 1 ? all : [];
  const bytes = only?.bytes ?? zipSync(Object.fromEntries(all.map((it) => [it.path, it.bytes])));
  const blob = new Blob([bytes as Uint8Array<ArrayBuffer>], { type: "application/octet-stream" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = only ? basename(only.path) : `${zipName}.zip`;
  link.click();
}

/** What makes the editor hold the sources that were checked, and the data beside them. */
export function changesToAdopt(
  sources: SourceText[],
  outside: HandedFile[],
  current: Files,
  { files }: PageAssignment,
  { extensions, helpers }: PageLanguage,
): Changes {
  const standsFor = (path: string): string => {
    const stem = parseName(path).stem.toLowerCase();
    const isNamed = (name: string): boolean => basename(name).toLowerCase() === stem;
    return files.find(({ name, also }) => [name, ...also].some(isNamed))?.name ?? stem;
  };
  const adopted = sources.map(({ path }) => standsFor(path));
  const replaced = Object.keys(current).filter(
    (path) => extensions.includes(extname(path)) && adopted.includes(standsFor(path)),
  );
  const data = outside.filter(
    ({ path }) =>
      DATA_EXTENSIONS.includes(extname(path)) && !OF_TOOLS.test(path) && !(path in helpers),
  );
  return Object.fromEntries([
    ...replaced.map((path) => [path, null]),
    ...data.map(({ path, bytes }) => [path, contentOf(bytes)]),
    ...sources.map(({ path, text }) => [path, text]),
  ]);
}

export function isAsHanded(files: Files, handed: HandedFile[]): boolean {
  const isSame = ({ path, bytes }: HandedFile): boolean =>
    typeof files[path] === "object" || files[path] === utf8Of(bytes);
  return Object.keys(files).length === handed.length && handed.every(isSame);
}

/** A program's arguments, split as a shell would split them at spaces and quotes. */
export function wordsOf(text: string): string[] {
  return (text.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) =>
    word.replace(/^(["'])(.*)\1$/, "$2"),
  );
}
