/** What markers' answers to mistakes come to for one student. Only points decide that, and no finding. */

import type { AnsweredMistake, Grade } from "../../model/results/grade.js";
import { DEDUCTIONS } from "../../model/results/marking.js";
import { round } from "../../model/results/points.js";
import { sum, unique } from "../../support/collections.js";
import type { Ledger } from "./ledger.js";

/** A check's points are stored to two places. */
const ROUNDING = 0.005;

/** A point is given back once at most, and only while it is lost. `work` is the digest of the source now. */
export function answeredMistakes(grade: Grade, work: string, ledger: Ledger): AnsweredMistake[] {
  const answered: AnsweredMistake[] = [];
  const checksSoFar: string[] = [];
  for (const [mistake, heads] of ledger.answers(grade.student)) {
    const given = heads.flatMap(({ entry, recipient }) => (recipient ? { entry, recipient } : []));
    const latest = given.findLast(({ recipient }) => recipient.work === work) ?? given.at(-1);
    if (!latest) continue;
    const { entry, recipient } = latest;
    const title = entry.hidden ? undefined : entry.title;
    const all = heads.map((own) => ({ by: own.entry.by, points: own.recipient?.points ?? 0 }));
    if (unique(all.map(({ points }) => points)).length > 1) {
      answered.push({ mistake, title, points: 0, disputed: all });
      continue;
    }
    const spent = sum(answered, ({ points }) => points);
    const isSameWork = recipient.work === work;
    const lostIn = (checks: string[], less = 0): number =>
      covered(recipient.points, lossesIn(grade, checks), less);
    // The same work has the same score, so the checks have only been renamed.
    const isRenamed =
      isSameWork && recipient.score === grade.score && lostIn(entry.checks) < recipient.points;
    checksSoFar.push(...entry.checks);
    const limits = [
      grade.score === null ? 0 : grade.maxScore - grade.score - spent,
      ...(isRenamed ? [] : [lostIn(entry.checks), lostIn(checksSoFar, spent)]),
    ];
    const points = round(Math.max(Math.min(recipient.points, ...limits), 0));
    const isShort = recipient.points - points > ROUNDING * 4;
    const changed = isSameWork ? (isShort ? "loss" : undefined) : "work";
    answered.push({ mistake, title, points, changed });
  }
  return answered;
}

/** As much of `points` as the losses cover, once `less` has been taken from them. */
function covered(points: number, losses: number[], less: number): number {
  const room = sum(losses, (loss) => loss) - less;
  return points <= room + ROUNDING * (losses.length + 1) ? points : room;
}

function lossesIn({ parts, deductions }: Grade, checks: string[]): number[] {
  const ids = new Set(checks);
  const losses = parts
    .filter(({ kind }) => kind === "automatic")
    .flatMap((part) => part.checks)
    .filter(({ id, status }) => ids.has(id) && status !== "pending")
    .map(({ score, maxScore }) => maxScore - score);
  return [...losses, ids.has(DEDUCTIONS) ? deductions : 0].filter((loss) => loss > 0);
}
