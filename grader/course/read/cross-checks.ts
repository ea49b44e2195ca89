/** Checks on names that refer to something else, which a schema cannot make. */

import { type Assignment, findFile } from "../../model/course/assignment.js";
import { type Hint, OTHERWISE } from "../../model/course/case.js";
import { FINDING_CODES } from "../../model/results/finding.js";
import { CONSTRUCTS } from "../../model/source/outline.js";
import { unique } from "../../support/collections.js";
import { decodeText } from "../../support/decode.js";
import { nearest, suggest } from "../../support/words.js";
import type { KeyPath, YamlFile } from "../yaml/yaml-file.js";

/** The assignment's own name for a file, which may be given without its folder. */
export function fileNamed(
  file: YamlFile,
  path: KeyPath,
  name: string | undefined,
  { files }: Pick<Assignment, "files">,
): string | undefined {
  if (name === undefined) return undefined;
  const found = findFile(files, name);
  const known = files.map((candidate) => candidate.name);
  const remedy = nearest(name, known) ? "" : ' Or add it to "files".';
  if (!found)
    file.report(path, `The assignment has no file "${name}". ${suggest(name, known)}${remedy}`);
  return found?.name ?? name;
}

export function checkHint(file: YamlFile, path: KeyPath, hint: Hint | undefined): void {
  if (typeof hint !== "object") return;
  for (const code of Object.keys(hint)) {
    if (code === OTHERWISE || FINDING_CODES.some((known) => known === code)) continue;
    file.reportKey(
      [...path, code],
      `Unknown finding code "${code}". ${suggest(code, FINDING_CODES)}`,
    );
  }
}

/** Says what is wrong, if this is nothing that can be banned or required. */
export function unknownConstruct(construct: string, noun: string): string | undefined {
  const known = [...CONSTRUCTS, "recursion", "call:<name>", "import:<module>"];
  if (known.includes(construct) || /^(call|import):\S+$/.test(construct)) return undefined;
  return `Unknown ${noun} "${construct}". ${suggest(construct, known)}`;
}

/**
 * A misspelt stub would leave a game to chance and fail every student. `grade validate` makes the
 * exact check.
 */
export function checkStubs(file: YamlFile, paths: KeyPath[], { helpers }: Assignment): void {
  const ofHelpers = paths.filter((path) => !String(path.at(-1)).includes("."));
  if (ofHelpers.length === 0) return;
  const fold = (name: string): string => name.toLowerCase().replaceAll("_", "");
  const text = Object.values(helpers).flatMap((files) =>
    files.map(({ read }) => decodeText(read())),
  );
  const words = unique(text.join("\n").match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? []);
  for (const path of ofHelpers) {
    const name = String(path.at(-1));
    if (words.some((word) => fold(word) === fold(name))) continue;
    const guess = nearest(name, words);
    const remedy = guess
      ? `Did you mean "${guess}"?`
      : "A library's function needs its dotted name, such as random.choice.";
    file.reportKey(path, `No provided helper has a function "${name}". ${remedy}`);
  }
}
