import { ResultsFolder } from "../../../class/results/folder.js";
import {
  closestFirst,
  cohortsOf,
  findSimilar,
  readEarlier,
} from "../../../class/similarity/similar.js";
import type { SimilarPair } from "../../../model/results/similar.js";
import { similarJson } from "../../../report/json.js";
import { similarReport } from "../../../report/terminal/similar.js";
import type { CourseFlags } from "../../course.js";
import { languagesFor } from "../../languages.js";
import { EXIT, terminalStyle, warn, writeReport } from "../../output.js";

interface SimilarFlags extends CourseFlags {
  also?: string[];
  top?: number;
  format: "terminal" | "json";
  output?: string;
}

export async function run(path: string, flags: SimilarFlags): Promise<number> {
  const results = new ResultsFolder(path);
  const { stored, problems } = results.readWanted(flags.assignment);
  for (const problem of problems) warn(problem);
  const earlier = readEarlier(flags.also ?? [], results, stored);
  const found: SimilarPair[] = [];
  for (const cohort of cohortsOf(stored, earlier, results, flags.course)) {
    if (!cohort.assignment)
      warn(
        `The course of ${cohort.grades[0]?.assignment} was not found, so its starter code may count. Name it with --course.`,
      );
    found.push(...(await findSimilar(cohort, languagesFor(flags), flags.top)));
  }
  const pairs = closestFirst(found);
  const style = terminalStyle(flags.output !== undefined);
  const report =
    flags.format === "json" ? similarJson(pairs) : `${similarReport(pairs, style).join("\n")}\n`;
  writeReport(report, flags.output);
  return problems.length > 0 ? EXIT.couldNotGrade : EXIT.ok;
}
