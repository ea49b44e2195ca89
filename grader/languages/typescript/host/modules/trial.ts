/** The submission's code with a trial's edits, and its lines counted. */

import type { Task, Trial } from "../../../../model/running/protocol.js";
import { attempt } from "../../../../support/attempt.js";
import { getOrInsert } from "../../../../support/collections.js";
import type { Code, Editable } from "../../code.js";
import { applyPatches } from "../../patches.js";
import { platform } from "../platform.js";

/** By file, for the latest edits: they are tried on several cases in a row. */
const latest = new Map<string, { key: string; body?: string }>();
/** The lines of a file with its hooks and no edit, by what those become. */
const unedited = new Map<string, string[]>();

const TEXT = /(["'`])(\\.|(?!\1).)*\1/g;
const SIGN_OF_A_TYPE = /:|\bas\b|\w!(?!=)|<\w/g;

export function codeForTrial(code: Code, { edits, traces }: Trial, replace: Task["replace"]): Code {
  const modules = { ...code.modules };
  for (const [path, module] of Object.entries(modules)) {
    const { editable } = module;
    if (!editable) continue;
    const isTraced = traces === "variables";
    const own = edits.filter(({ at }) => at.file === path);
    const key = JSON.stringify([own, isTraced]) + editable.source;
    if (latest.get(path)?.key !== key) {
      const text = applyPatches(editable.source, editable.patches, own, isTraced);
      latest.set(path, {
        key,
        body: path.endsWith("js") ? text : bodyOf(text, editable, isTraced),
      });
    }
    const { body } = latest.get(path) ?? {};
    // What an edit writes has no hooks.
    const isEdited = own.length > 0;
    modules[path] = {
      ...module,
      body: body && isEdited ? withLiterals(body, replace) : body,
      looksUpImports: isEdited,
    };
  }
  return { ...code, modules };
}

function withLiterals(text: string, replace: Task["replace"]): string {
  let result = text;
  for (const [from, to] of Object.entries(replace))
    for (const quote of "\"'`")
      result = result.replaceAll(quote + from + quote, () => JSON.stringify(to));
  return result;
}

/** Most edits are to lines with no types, which can go straight into the unedited JavaScript. */
function bodyOf(text: string, editable: Editable, isTraced: boolean): string | undefined {
  const { source, patches, bodies } = editable;
  const base = bodies[Number(isTraced)] ?? "";
  const old = getOrInsert(unedited, base, () =>
    applyPatches(source, patches, [], isTraced).split("\n"),
  );
  const [lines, body] = [text.split("\n"), base.split("\n")];
  let [start, kept] = [0, 0];
  while (start < old.length && lines[start] === old[start]) start++;
  const most = Math.min(old.length, lines.length) - start;
  while (kept < most && lines.at(-1 - kept) === old.at(-1 - kept)) kept++;
  const end = old.length - kept;
  const [before, after] = [old.slice(start, end), lines.slice(start, lines.length - kept)];
  const signsIn = (some: string[]): number =>
    some.join("\n").replace(TEXT, "").match(SIGN_OF_A_TYPE)?.length ?? 0;
  const isPlain =
    body.length === old.length &&
    before.every((line, at) => line === body[start + at]) &&
    signsIn(after) <= signsIn(before);
  if (!isPlain) return attempt(() => platform.transpile(text));
  return body.toSpliced(start, end - start, ...after).join("\n");
}
