/** What markers' answers to mistakes come to for one student. Points and source decide that, and never the search. */

import { partInId } from "../../model/course/check-id.js";
import type { AnsweredMistake, Grade } from "../../model/results/grade.js";
import type { Recipient } from "../../model/results/marking.js";
import { round } from "../../model/results/points.js";
import { sum, unique } from "../../support/collections.js";
import { totalOf } from "../total.js";
import { locate } from "./anchors.js";
import type { Ledger } from "./ledger.js";

/** A check's points are stored to two places. */
const ROUNDING = 0.005;

interface WorkNow {
  /** The digest of the source. */
  work: string;
  /** Whether a resubmission has rewritten the line that an answer was for. */
  isRewritten(entry: string, recipient: Recipient): boolean;
}

/** A point is given back once at most, and only while it is lost. */
export function answeredMistakes(grade: Grade, now: WorkNow, ledger: Ledger): AnsweredMistake[] {
  const answers = [...ledger.answers(grade.student)];
  if (answers.length === 0) return [];
  const allow = allowanceOf(grade);
  // What bans would have taken, had there been more to take.
  let unpaid = Math.max(grade.deductions - totalOf(grade.parts, "automatic"), 0);
  return answers.flatMap(([mistake, heads]): AnsweredMistake[] => {
    const given = heads.flatMap(({ entry, recipient }) => (recipient ? { entry, recipient } : []));
    const latest = given.findLast(({ recipient }) => recipient.work === now.work) ?? given.at(-1);
    if (!latest) return [];
    const { entry, recipient } = latest;
    const title = entry.hidden ? undefined : entry.title;
    const all = heads.map((own) => ({ by: own.entry.by, points: own.recipient?.points ?? 0 }));
    if (unique(all.map(({ points }) => points)).length > 1)
      return [{ mistake, title, points: 0, disputed: all }];
    const isSameWork = recipient.work === now.work;
    const isGone = grade.score === null || (!isSameWork && now.isRewritten(entry.id, recipient));
    const allowed = isGone ? 0 : allow(recipient, entry.checks, isSameWork);
    const isShort = recipient.points - allowed > 4 * ROUNDING;
    const points = round(Math.max(allowed - unpaid, 0));
    unpaid = Math.max(unpaid - allowed, 0);
    return [
      { mistake, title, points, changed: isSameWork ? (isShort ? "loss" : undefined) : "work" },
    ];
  });
}

export function isRewritten({ anchor }: Recipient, { noWork, detail }: Grade): boolean {
  return noWork === true || (anchor !== undefined && !locate(anchor, detail?.sources ?? []));
}

export function rewrittenKey(entry: string, { student }: Recipient): string {
  return `${entry} ${student}`;
}

export function isBan(code: string): boolean {
  return code.startsWith("banned/");
}

export function earnedIn({ parts }: Grade, checks: string[]): Recipient["earned"] {
  const ids = new Set(checks.map(partInId));
  const own = parts.filter(({ id, kind }) => kind === "automatic" && ids.has(id));
  return Object.fromEntries(own.map(({ id, score }) => [id, score ?? 0]));
}

export function lostIn(grade: Grade, checks: string[]): number {
  return round(
    sum(
      lossesOf(grade, (id) => checks.includes(id)),
      (loss) => loss,
    ),
  );
}

/** Gives how many of each answer's points count, in turn. */
function allowanceOf(
  grade: Grade,
): (to: Recipient, checks: string[], isSameWork: boolean) => number {
  const [checksSoFar, partsSoFar] = [new Set<string>(), new Set<string>()];
  const spent = { inChecks: 0, inAll: 0 };
  return (recipient, checks, isSameWork) => {
    const covered = (holds: (id: string) => boolean, less = 0): number => {
      const losses = lossesOf(grade, holds);
      const room = sum(losses, (loss) => loss) - less;
      return recipient.points <= room + ROUNDING * (losses.length + 1) ? recipient.points : room;
    };
    const own = new Set(checks);
    for (const id of checks) {
      checksSoFar.add(id);
      partsSoFar.add(isBan(id) ? id : partInId(id));
    }
    const inChecks = covered((id) => own.has(id));
    const afterEarlier = covered((id) => checksSoFar.has(id), spent.inChecks);
    // The same work still has the mistake, so checks that no longer cover it may only have been changed.
    const isChanged = isSameWork && inChecks < recipient.points;
    const limits = [
      recipient.points,
      isChanged ? Math.max(inChecks, uncured(recipient, grade)) : Math.min(inChecks, afterEarlier),
      covered((id) => partsSoFar.has(isBan(id) ? id : partInId(id)), spent.inAll),
      grade.maxScore - totalOf(grade.parts, "automatic") + grade.deductions - spent.inAll,
    ];
    const points = Math.max(Math.min(...limits), 0);
    spent.inChecks += Math.min(points, inChecks);
    spent.inAll += points;
    return points;
  };
}

/** What it cost, less all that its parts have gained since. */
function uncured({ cost, earned }: Recipient, { parts }: Grade): number {
  const own = parts.filter(({ id }) => Object.hasOwn(earned, id));
  return own.length === 0
    ? 0
    : cost - sum(own, ({ id, score }) => (score ?? 0) - (earned[id] ?? 0));
}

/** Of the checks and the bans whose ids it `holds`. */
function lossesOf({ parts, findings }: Grade, holds: (id: string) => boolean): number[] {
  const ofChecks = parts
    .filter(({ kind }) => kind === "automatic")
    .flatMap((part) => part.checks)
    .filter(({ id, status }) => status !== "pending" && holds(id))
    .map(({ score, maxScore }) => maxScore - score);
  const ofBans = findings.filter(({ code }) => isBan(code) && holds(code));
  return [...ofChecks, ...ofBans.map(({ cost = 0 }) => cost)].filter((loss) => loss > 0);
}
