/** The submission's code with a trial's edits, and its lines counted. */

import type { Task, Trial } from "../../../../model/running/protocol.js";
import { attempt } from "../../../../support/attempt.js";
import type { Code } from "../../code.js";
import { applyPatches } from "../../patches.js";
import { platform } from "../platform.js";

/** By file, for the latest text: an edit is tried on several cases in a row. */
const latest = new Map<string, { text: string; body?: string }>();

export function codeForTrial(code: Code, { edits, traces }: Trial, replace: Task["replace"]): Code {
  const modules = { ...code.modules };
  for (const [path, module] of Object.entries(modules)) {
    if (!module.editable) continue;
    const { source, patches } = module.editable;
    const own = edits.filter(({ at }) => at.file === path);
    const patched = applyPatches(source, patches, own, traces === "variables");
    // What an edit writes has no hooks.
    const isEdited = own.length > 0;
    const body = bodyOf(path, isEdited ? withLiterals(patched, replace) : patched);
    modules[path] = { ...module, body, looksUpImports: isEdited };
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

function bodyOf(path: string, text: string): string | undefined {
  if (path.endsWith("js")) return text;
  if (latest.get(path)?.text !== text)
    latest.set(path, { text, body: attempt(() => platform.transpile(text)) });
  return latest.get(path)?.body;
}
