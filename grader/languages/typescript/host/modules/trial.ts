/** The submission's code with a trial's edits, and its lines counted. */

import type { Task, Trial } from "../../../../model/running/protocol.js";
import { attempt } from "../../../../support/attempt.js";
import { getOrInsert } from "../../../../support/collections.js";
import type { Code, CompiledModule } from "../../code.js";
import { applyPatches } from "../../patches.js";
import { platform } from "../platform.js";

/** By file, for the latest text: an edit is tried on several cases in a row. */
const latest = new Map<string, { text: string; body?: string }>();
/** The lines of each file with no edit, and those of its JavaScript. */
const unedited = new Map<string, [text: string[], body: string[]]>();

type Editable = NonNullable<CompiledModule["editable"]>;

const MAY_HOLD_A_TYPE = /:|\bas\b|\w!|<\w/;

export function codeForTrial(code: Code, { edits, traces }: Trial, replace: Task["replace"]): Code {
  const modules = { ...code.modules };
  for (const [path, module] of Object.entries(modules)) {
    if (!module.editable) continue;
    const { source, patches } = module.editable;
    const own = edits.filter(({ at }) => at.file === path);
    const patched = applyPatches(source, patches, own, traces === "variables");
    // What an edit writes has no hooks.
    const isEdited = own.length > 0;
    const text = isEdited ? withLiterals(patched, replace) : patched;
    if (latest.get(path)?.text !== text) {
      const isPlain =
        traces !== "variables" && !own.some(({ replacement }) => MAY_HOLD_A_TYPE.test(replacement));
      const body = path.endsWith("js")
        ? text
        : (isPlain && spliced(text, module.editable, replace)) || transpiled(text);
      latest.set(path, { text, body });
    }
    const body = latest.get(path)?.body;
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

function transpiled(text: string): string | undefined {
  return attempt(() => platform.transpile(text));
}

/** Most edits are to lines with no types, which can go straight into the unedited JavaScript. */
function spliced(text: string, editable: Editable, replace: Task["replace"]): string | undefined {
  const [old, body] = getOrInsert(unedited, editable.source + JSON.stringify(replace), () => {
    const base = withLiterals(applyPatches(editable.source, editable.patches), replace);
    return [base.split("\n"), transpiled(base)?.split("\n") ?? []];
  });
  const lines = text.split("\n");
  let [start, kept] = [0, 0];
  while (start < old.length && lines[start] === old[start]) start++;
  while (
    start + kept < Math.min(old.length, lines.length) &&
    lines.at(-1 - kept) === old.at(-1 - kept)
  )
    kept++;
  const end = old.length - kept;
  if (
    body.length !== old.length ||
    old.slice(start, end).some((line, at) => line !== body[start + at])
  )
    return undefined;
  return body.toSpliced(start, end - start, ...lines.slice(start, lines.length - kept)).join("\n");
}
