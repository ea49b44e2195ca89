import type { Observation } from "../model/running/observation.js";
import type { ImportFact, Outline } from "../model/source/outline.js";
import type { CompiledWork } from "../model/work.js";
import { needsOf } from "../run/prepare.js";

/**
 * Reads the work again, with the files that its cases loaded by a computed name. Bans and the search
 * then see those, and still no file that merely lies beside them.
 */
export async function withLoadedFiles(
  compiled: CompiledWork,
  seen: Observation[],
): Promise<CompiledWork> {
  const { work, packages, inspection } = compiled;
  const keyOf = ({ at, module }: ImportFact): string => `${at.file} ${module}`;
  const loads = new Map(seen.flatMap(({ loads = [] }) => loads).map((each) => [keyOf(each), each]));
  for (const known of inspection.partialOutline.imports) loads.delete(keyOf(known));
  if (loads.size === 0) return compiled;

  const imports = [...loads.values()];
  const paths = imports.flatMap(({ target }) => (target.kind === "file" ? target.path : []));
  const loaded = paths.map((path) => [path, path]);
  const entries = { ...compiled.copy.entries, ...Object.fromEntries(loaded) };
  const copy = { ...compiled.copy, entries };
  const whole = await work.language.inspect(copy, needsOf(work, packages, {}));
  const outline = async (): Promise<Outline> => {
    const facts = await whole.outline();
    return { ...facts, imports: [...facts.imports, ...imports] };
  };
  return { ...compiled, copy, inspection: { ...whole, outline } };
}
