/** Times as instructors write them. A time zone is a name, or an offset such as `Z` or `-05:00`. */

import { DateTime, FixedOffsetZone, IANAZone, type Zone } from "luxon";

const TIME =
  /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ]\s*(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*([ap]m)?)?\s*(Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d?(?::?\d\d)?)?$/i;
/** A time with no offset is held as if in UTC. Asking for the machine's locale would be slow. */
const AS_WRITTEN = { zone: "utc", setZone: true, locale: "en-US" };
const WALL_CLOCK = "yyyy-MM-dd'T'HH:mm:ss";

export const DAY_MS: number = 24 * 60 * 60 * 1000;

/**
 * As ISO 8601, which has no offset if neither the text nor `timeZone` gives one. A day by itself
 * means its `edge`.
 */
export function parseTime(
  written: string,
  timeZone?: string,
  edge: "start" | "end" = "end",
): string | undefined {
  const [, year, month, day, hour, minute, second = 0, half, zone] =
    TIME.exec(written.trim()) ?? [];
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const wholeDay = edge === "end" ? "23:59:59" : "0:0:0";
  const clock = hour === undefined ? wholeDay : `${hours}:${minute}:${second}`;
  const wall = DateTime.fromFormat(`${year}-${month}-${day} ${clock}`, "y-M-d H:m:s", AS_WRITTEN);
  if (!wall.isValid || hours === 24) return undefined;
  return onClockOf(wall, zone === undefined ? timeZone : offsetIn(zone));
}

/** Its offset, if it has one. */
export function offsetOf(time: string | undefined): string | undefined {
  return /Z$|[+-]\d\d:\d\d$/.exec(time ?? "")?.[0];
}

/** The last millisecond that meets a deadline. 23:59 lasts to the end of that minute. */
export function lastMomentOf(deadline: string): number {
  const start = Math.floor(Date.parse(deadline) / 1000) * 1000;
  return start + (start % 60_000 === 0 ? 59_999 : 999);
}

/** Now, but after these times, whatever the clocks of two machines say. */
export function nowAfter(times: string[]): string {
  const ms = times.reduce(
    (latest, time) => Math.max(latest, (Date.parse(time) || 0) + 1),
    Date.now(),
  );
  return new Date(ms).toISOString();
}

/** In UTC, to the second. */
export function isoTime(ms: number): string {
  return new Date(ms).toISOString().replace(/\.\d+/, "");
}

/** By the clock on the wall, so that 23:59 stays 23:59 when the clocks change. */
export function later(time: string, ms: number, timeZone?: string): string {
  const zone = offsetOf(time) && (timeZone ?? offsetOf(time));
  const wall = momentOf(time, zone).setZone("utc", { keepLocalTime: true });
  return onClockOf(shifted(wall, ms), zone);
}

/** As people write it. A spreadsheet leaves one with an offset alone. */
export function showTime(time: string, timeZone?: string): string {
  const zone = offsetOf(time) && (timeZone ?? offsetOf(time));
  const moment = momentOf(time, zone);
  const wall = moment.toFormat("yyyy-MM-dd HH:mm:ss").replace(/:00$/, "");
  return `${wall} ${offsetAt(moment, zone).replace("Z", "UTC")}`.trimEnd();
}

export function isTimeZone(name: string): boolean {
  return offsetOf(name) === name || IANAZone.isValidZone(name);
}

function momentOf(time: string, zone?: string): DateTime {
  return DateTime.fromISO(time, AS_WRITTEN).setZone(zoneOf(zone));
}

/**
 * An hour that is repeated or skipped takes the offset of the side that a first guess lands on.
 * Luxon's own choice depends on today's date, and moves a skipped time.
 */
function onClockOf(wall: DateTime, zone?: string): string {
  const guess = shifted(wall, -zoneOf(zone).offset(wall.toMillis()) * 60_000);
  return wall.toFormat(WALL_CLOCK) + offsetAt(guess, zone);
}

/** Luxon's `plus` asks for the machine's locale. */
function shifted(wall: DateTime, ms: number): DateTime {
  return DateTime.fromMillis(wall.toMillis() + ms, AS_WRITTEN);
}

/** An offset stays as it was written. */
function offsetAt(moment: DateTime, zone = ""): string {
  return zone && (offsetOf(zone) ?? zoneOf(zone).formatOffset(moment.toMillis(), "short"));
}

function zoneOf(name = "Z"): Zone {
  return FixedOffsetZone.parseSpecifier(`UTC${name.replace(/^Z$/, "")}`) ?? IANAZone.create(name);
}

function offsetIn(zone: string): string {
  const [, sign, hours = "", minutes = "00"] = /([+-])(\d\d??):?(\d\d)?$/.exec(zone) ?? [];
  return sign === undefined ? "Z" : `${sign}${hours.padStart(2, "0")}:${minutes}`;
}
