/** Python for the students' page. All but pyright is as on a terminal. */

import type { Language } from "../../../model/language.js";
import type { Left } from "../../../model/running/observation.js";
import type { SourceFile } from "../../../model/source/outline.js";
import { sourcesOf } from "../../sources.js";
import { checkNothingLacking } from "../checkers/lacking.js";
import { withRuffFindings } from "../checkers/ruff.js";
import { checkNotTooOld, newerSyntaxIn } from "../checkers/too-old.js";
import { dialect } from "../dialect.js";
import { editSyntax } from "../edits/edit-syntax.js";
import type { LocateWasm } from "../outline/parser.js";
import { readSources } from "../outline/read.js";
import type { PythonFacts } from "./python-facts.js";
import { useRuffWasm } from "./ruff-file.js";

export interface PythonTools {
  ruff: Uint8Array;
  locateWasm: LocateWasm;
}

export function pythonInBrowser(
  { version, standardModules }: PythonFacts,
  tools: () => Promise<PythonTools>,
): Language {
  return {
    id: "python",
    extensions: [".py"],
    dialect,
    editSyntax,
    runtime: async () => ({ name: "Python", version: version.join(".") }),
    async inspect(copy, needs) {
      const { ruff, locateWasm } = await tools();
      useRuffWasm(ruff);
      const [sources, entries] = [sourcesOf(copy, [".py"]), Object.values(copy.entries)];
      const inspection = await readSources(sources, entries, needs, {
        standardModules,
        locateWasm,
      });
      const left = await tooNew(inspection.partialOutline.files, version);
      return {
        ...inspection,
        code: { ...(inspection.code as object), left, packages: needs.packages?.names ?? [] },
        outline: needs.typeCheck
          ? async () => withRuffFindings(await inspection.outline())
          : inspection.outline,
      };
    },
    async checkRuntimeSuffices(assignment, outline, verdicts) {
      if (assignment.oldestRuntime.python === undefined)
        await checkNotTooOld(version, outline, verdicts);
      checkNothingLacking(outline, verdicts);
    },
  };
}

/** The page's Python may be newer than the instructor's, and run what that one refuses. */
async function tooNew(
  files: SourceFile[],
  [major, minor]: PythonFacts["version"],
): Promise<Left | undefined> {
  const [need] = await newerSyntaxIn(files, minor);
  const because = `This line needs Python ${major}.${need?.minor}, and your instructor has ${major}.${minor}. Write it another way.`;
  return need && { because, at: need.at };
}
