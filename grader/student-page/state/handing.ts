/** The editor's work on its way out, and files from outside on their way in. */

import { zipSync } from "fflate";
import { basename, dirname, join } from "pathe";
import { parseName, restoreName } from "../../submissions/choose/likeness.js";
import { bytesOf, contentOf } from "../../support/content.js";
import { decodeText, utf8Of } from "../../support/decode.js";
import type { Files, PageAssignment, PageLanguage } from "../course.js";
import type { HandedFile } from "../workers/grader.js";
import type { Changes } from "./kept-work.js";

const OF_TOOLS = /(^|\/)((package(-lock)?|tsconfig)\.json|handout\.md)$/;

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

/** What makes the editor hold these files. `paths` has the one that was graded as each of the assignment's. */
export function changesToAdopt(
  outside: HandedFile[],
  paths: Record<string, string>,
  current: Files,
  { files }: PageAssignment,
  { extensions, helpers }: PageLanguage,
): Changes {
  const isSource = (path: string): boolean => extensions.includes(parseName(path).extension);
  const standsFor = (path: string): string | undefined => {
    const isNamed = (name: string): boolean => parseName(path).stem === basename(name);
    return files.find(({ name, also }) => isSource(path) && [name, ...also].some(isNamed))?.name;
  };
  const nameFor = (path: string): string => {
    const [name] = Object.entries(paths).find(([, graded]) => graded === path) ?? [];
    if (name === undefined) return path;
    if (standsFor(path) === name) return restoreName(path);
    return join(dirname(path), basename(name) + parseName(path).extension);
  };
  const replaced = Object.keys(current).filter((path) =>
    Object.hasOwn(paths, standsFor(path) ?? ""),
  );
  const adopted = outside
    .filter(({ path }) => !OF_TOOLS.test(path) && !Object.hasOwn(helpers, basename(path)))
    // So that no file that was passed over takes the place of one that was graded.
    .toSorted((a, b) => Number(nameFor(a.path) !== a.path) - Number(nameFor(b.path) !== b.path));
  return Object.fromEntries([
    ...replaced.map((path) => [path, null]),
    ...adopted.map(({ path, bytes }) => [
      nameFor(path),
      isSource(path) ? decodeText(bytes) : contentOf(bytes),
    ]),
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
