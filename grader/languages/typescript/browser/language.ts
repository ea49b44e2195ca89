/** TypeScript for the students' page. */

import type { Remote } from "comlink";
import type { Language } from "../../../model/language.js";
import { once } from "../../../support/once.js";
import { sourcesOf } from "../../sources.js";
import { EXTENSIONS } from "../code.js";
import { dialect } from "../dialect.js";
import { editSyntax } from "../edits/edit-syntax.js";
import type { WorkerAnalyser } from "./analyser.js";
import type { NodeFacts } from "./node-facts.js";

export function typescriptInBrowser(
  { version }: NodeFacts,
  started: () => Promise<{ analyser: Remote<WorkerAnalyser> }>,
): Language {
  return {
    id: "typescript",
    extensions: EXTENSIONS,
    dialect,
    editSyntax,
    runtime: async () => ({ name: "Node.js", version: version.replace(/^v|\..*/g, "") }),
    async inspect(copy, needs) {
      const { analyser } = await started();
      const sources = sourcesOf(copy, [...EXTENSIONS, ".json"]);
      const request = { sources, entries: Object.values(copy.entries), ...needs };
      const inspection = await analyser.inspect(request);
      const outline = once(() => analyser.outline(request));
      // The analyser goes straight on to it, while the cases run.
      if (!needs.runOnly) outline().catch(() => {});
      return { ...inspection, outline };
    },
  };
}
