/** How late work is, by its commit, its export's time, or else its export's flag. */

import type { Grade } from "../model/results/grade.js";
import { unique } from "../support/collections.js";
import { DAY_MS, lastMomentOf, later, offsetOf, showTime } from "../support/time/times.js";
import { readWrittenTime } from "../support/time/written-times.js";
import { withMarks } from "./total.js";

export type Timing = Pick<Grade, "latePolicy" | "lms" | "commit" | "extension">;

/** The clocks that are furthest ahead of UTC, and furthest behind. */
const EXTREME_ZONES = ["+14:00", "-12:00"];
const LENGTH = /^\+?(\d{1,3}(?:[.,]\d+)?)\s*(h|hours?|d|days?|w|weeks?)$/i;
const UNITS: Record<string, number> = { h: DAY_MS / 24, d: DAY_MS, w: 7 * DAY_MS };

/** A flag with no time counts as one day, and any extension clears it. */
export function latenessOf(timing: Timing): Grade["late"] {
  const { latePolicy: policy, lms, extension } = timing;
  const [days] = possibleDaysLate(timing);
  if (!policy || !(days === undefined ? lms?.late && !extension : days > 0)) return undefined;
  const percent = Math.min(policy.percent * (policy.perDay ? (days ?? 1) : 1), policy.maxPercent);
  return { days, percent, penalty: 0 };
}

/** Several answers mean that the due date has no time zone, and that it matters here. */
export function possibleDaysLate(timing: Timing): number[] {
  const [due, handedIn] = [dueOf(timing), timing.commit?.changedAt ?? timing.lms?.submittedAt];
  if (!due || !handedIn) return [];
  const moments = offsetOf(due) ? [due] : EXTREME_ZONES.map((zone) => due + zone);
  return unique(moments.map((moment) => daysBegun(moment, handedIn, timing.latePolicy?.timeZone)));
}

/** By the clock on the wall, as an extension's days are. */
function daysBegun(due: string, handedIn: string, timeZone: string | undefined): number {
  let days = Math.max(Math.floor((Date.parse(handedIn) - Date.parse(due)) / DAY_MS) - 1, 0);
  const endOf = (count: number): string =>
    count === 0 ? due : later(due, count * DAY_MS, timeZone);
  while (lastMomentOf(endOf(days)) < Date.parse(handedIn)) days++;
  return days;
}

/** An extension never shortens one that the LMS has given. */
export function dueOf({ latePolicy, lms, extension }: Timing): string | undefined {
  const usual = lms?.due ?? latePolicy?.due;
  const isLonger = extension?.due && (!usual || Date.parse(extension.due) > Date.parse(usual));
  return isLonger ? extension.due : usual;
}

/** From a length such as `2d`, or a time. Nothing, if it is neither. */
export function extensionOf(given: string, { latePolicy, lms }: Timing): Grade["extension"] {
  const { due = lms?.due, timeZone } = latePolicy ?? {};
  const [, count, unit = ""] = LENGTH.exec(given.trim()) ?? [];
  if (count === undefined) {
    const time = readWrittenTime(given, timeZone ?? offsetOf(due));
    return time === undefined ? undefined : { given, due: time };
  }
  const ms = Number(count.replace(",", ".")) * (UNITS[unit.charAt(0).toLowerCase()] ?? 0);
  return { given, due: due && later(due, ms, timeZone) };
}

/** The grade with its penalty and its total worked out again. */
export function withTiming(grade: Grade, timing: Timing): Grade {
  const { override, comment } = grade;
  const timed = { ...grade, ...timing };
  const unsettled = doubtAboutCommit(timed);
  return withMarks({ ...timed, late: latenessOf(timed), unsettled }, { override, comment });
}

/** Git keeps the first date through a rebase, which leaves the work alone, and through an amendment, which does not. */
function doubtAboutCommit(timing: Timing): string[] | undefined {
  const { commit, latePolicy } = timing;
  if (!commit?.writtenAt) return undefined;
  const ifEarly = latenessOf({ ...timing, commit: { ...commit, changedAt: commit.writtenAt } });
  if (ifEarly?.percent === latenessOf(timing)?.percent) return undefined;
  const zone = latePolicy?.timeZone ?? offsetOf(latePolicy?.due);
  const [early, late] = [commit.writtenAt, commit.changedAt].map((time) => showTime(time, zone));
  return [
    `The history dates this work at both ${early} and ${late}, as after a rebase, an amended commit or a wrong clock. Give an extension, or enter an override.`,
  ];
}
