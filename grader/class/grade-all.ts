import { type GradeOptions, grade } from "../grade.js";
import type { Grade } from "../model/grade.js";
import type { Work } from "../model/submission.js";
import { mapConcurrently } from "../support/collections.js";
import { resultKey } from "./result-key.js";
import type { ResultsFolder } from "./results-folder.js";

export interface ClassOptions extends GradeOptions {
  jobs: number;
  results?: ResultsFolder;
  onProgress?(done: number, total: number): void;
}

export interface ClassRun {
  /** In the order of the work, however the jobs ran. */
  grades: Grade[];
  reused: number;
}

export async function gradeAll(works: Work[], options: ClassOptions): Promise<ClassRun> {
  const { jobs, results, onProgress } = options;
  let [done, reused] = [0, 0];
  results?.create();

  const gradeOrRecall = async (work: Work, folder: ResultsFolder): Promise<Grade> => {
    const stored = folder.find(work.assignment.id, work.submission.student);
    const good = stored?.result.score === null ? undefined : stored;
    // Work that cannot be read has no key. Grading it says why.
    const key = await resultKey(work, options).catch(() => "");
    if (good && key !== "" && good.key === key) {
      reused++;
      return good.result;
    }
    const result = await grade(work, options);
    // An error of ours never replaces a good result.
    if (result.score !== null || !good) folder.store({ key, result });
    return result;
  };

  const grades = await mapConcurrently(works, jobs, async (work) => {
    const result = await (results ? gradeOrRecall(work, results) : grade(work, options));
    onProgress?.(++done, works.length);
    return result;
  });
  return { grades, reused };
}
