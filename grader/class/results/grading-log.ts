/**
 * When each result was graded. It is kept apart from the result, so that the same work gives the same
 * file, and so that an old result is known when a copy has brought it back.
 */

import { join } from "node:path";
import * as z from "zod";
import { workDigestOf } from "../../score/marking/marked.js";
import { groupBy } from "../../support/collections.js";
import { digestOf } from "../../support/digest.js";
import { readRecords, writeRecord } from "../../support/system/records.js";
import { nowAfter } from "../../support/time/times.js";
import { type ResultsFolder, resultId, type StoredResult } from "./folder.js";

const recordShape = z.object({
  version: z.literal(1),
  at: z.string(),
  results: z.array(
    z.object({ student: z.string(), outcome: z.string(), replaced: z.string().optional() }),
  ),
});

type Grading = z.infer<typeof recordShape>["results"][number] & { at: string };

export class GradingLog {
  /** By `resultId`, oldest first. */
  private readonly gradings: Map<string, Grading[]>;

  constructor(
    private readonly results: ResultsFolder,
    assignments: string[],
  ) {
    const all = assignments.flatMap((assignment) => {
      const folder = results.historyPath(assignment, "results");
      return readRecords(folder, /\.jsonl$/, recordShape, "Restore it, or delete it.")
        .sort((a, b) => a.at.localeCompare(b.at))
        .flatMap(({ at, results: own }) => own.map((each) => ({ ...each, assignment, at })));
    });
    this.gradings = groupBy(all, resultId);
  }

  /** Release 0.1 recorded no time. A result of its that has since been replaced is older than any time. */
  timeOf(stored: StoredResult): string | undefined {
    const own = outcomeOf(stored);
    const gradings = this.of(stored);
    const ifReplaced = gradings.some(({ replaced }) => replaced === own) ? "" : undefined;
    return gradings.findLast(({ outcome }) => outcome === own)?.at ?? ifReplaced;
  }

  /** Whether a later grading came to something else. */
  isOutdated(stored: StoredResult): boolean {
    const gradings = this.of(stored);
    const own = outcomeOf(stored);
    return (
      gradings.at(-1)?.outcome !== own &&
      gradings.some(({ outcome, replaced }) => own === outcome || own === replaced)
    );
  }

  /** Notes the new results that differ from the last grading. */
  record(run: { stored: StoredResult; replaced?: StoredResult }[]): void {
    const news = run.filter(({ stored }) => this.of(stored).at(-1)?.outcome !== outcomeOf(stored));
    for (const [assignment, own] of groupBy(news, ({ stored }) => stored.result.assignment)) {
      const results = own
        .map(({ stored, replaced }) => ({
          student: stored.result.student,
          outcome: outcomeOf(stored),
          replaced: replaced && outcomeOf(replaced),
        }))
        .sort((a, b) => (a.student < b.student ? -1 : 1));
      const at = nowAfter([...this.gradings.values()].flatMap((each) => each.at(-1)?.at ?? []));
      writeRecord(
        join(this.results.historyPath(assignment, "results"), "graded.jsonl"),
        `${JSON.stringify({ version: 1, at, results })}\n`,
      );
    }
  }

  private of({ result }: StoredResult): Grading[] {
    return this.gradings.get(resultId(result)) ?? [];
  }
}

/** Equal for two gradings of the same work that come to the same. */
export function outcomeOf({ edition, result }: StoredResult): string {
  const { score, extraCredit, late, asOf, stale } = result;
  return digestOf(
    JSON.stringify([edition, workDigestOf(result), score, extraCredit, late?.percent, asOf, stale]),
  );
}
