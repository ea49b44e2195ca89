/** The submission's code with a trial's edits. */

import { createRequire } from "node:module";
import { join } from "node:path";
import type { Task, Trial } from "../../../model/running/protocol.js";
import { applyEdits, type Edit } from "../../../model/source/edit.js";
import type { Replacement } from "../../../model/source/syntax.js";
import { inserting, lineAt } from "../../../model/source/syntax-nodes.js";
import { attempt } from "../../../support/attempt.js";
import type { Code, CompiledModule, Scaffold } from "../code.js";
import type * as Transpiler from "../edits/transpile.js";

/** By file, for the latest text: an edit is tried on several cases in a row. */
const latest = new Map<string, { text: string; module: CompiledModule }>();
let transpiler: typeof Transpiler | undefined;

export function codeForTrial(code: Code, { edits, traces }: Trial, replace: Task["replace"]): Code {
  const modules = { ...code.modules };
  for (const [path, scaffold] of Object.entries(code.scaffolds ?? {})) {
    const own = edits.filter(({ at }) => at.file === path);
    const text = withLiterals(scaffolded(scaffold, own, traces === "variables"), replace);
    const known = latest.get(path);
    const module =
      known?.text === text ? known.module : compiled(path, text, modules[path] as CompiledModule);
    latest.set(path, { text, module });
    modules[path] = module;
  }
  return { ...code, modules };
}

function scaffolded(
  { source, prologue, insertions }: Scaffold,
  edits: Edit[],
  traced: boolean,
): string {
  const isReplaced = (offset: number): boolean =>
    edits.some(({ start, end }) => start < offset && offset < end);
  const kept = insertions.filter(({ offset, around }) =>
    around ? !isReplaced(around.start) && !isReplaced(around.end) : !isReplaced(offset),
  );
  const changes = (closes: boolean): Replacement[] =>
    kept
      .filter((each) => Boolean(each.closes) === closes)
      .map((each) => inserting(each.offset, traced ? each.traced : each.text));
  // A statement that is added goes between its neighbours' hooks, and anything else within them.
  const isStatement = ({ replacement }: Edit): boolean => replacement.includes("\n");
  const [statements, others] = [
    edits.filter(isStatement),
    edits.filter((edit) => !isStatement(edit)),
  ];
  const atEnds = others.filter(({ start, end }) =>
    kept.some(({ offset, closes }) => closes && offset === start && offset === end),
  );
  const rest = others.filter((edit) => !atEnds.includes(edit));
  return (
    prologue +
    applyEdits(source, [...atEnds, ...changes(true), ...statements, ...changes(false), ...rest])
  );
}

function withLiterals(text: string, replace: Task["replace"]): string {
  return Object.entries(replace).reduce(
    (now, [from, to]) =>
      [..."\"'`"].reduce(
        (each, quote) => each.replaceAll(quote + from + quote, () => JSON.stringify(to)),
        now,
      ),
    text,
  );
}

function compiled(path: string, text: string, original: CompiledModule): CompiledModule {
  const body = path.endsWith("js") ? text : attempt(() => withoutTypes(text));
  const lines = Array.from({ length: lineAt(text, text.length) }, (_, index) => index + 1);
  return { ...original, body, lines, looksUpImports: true };
}

function withoutTypes(text: string): string | undefined {
  transpiler ??= createRequire(process.execPath)(join(import.meta.dirname, "transpile.cjs"));
  return transpiler?.transpile(text);
}
