/** Times as instructors write them. */

const TIME =
  /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ]\s*(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*([ap]m)?)?\s*(Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d?(?::?\d\d)?)?$/i;

export const DAY_MS: number = 24 * 60 * 60 * 1000;

/**
 * As ISO 8601, which has no offset if neither the text nor `timeZone` gives one. That may be a name
 * or an offset. A day by itself means its `edge`.
 */
export function parseTime(
  written: string,
  timeZone?: string,
  edge: "start" | "end" = "end",
): string | undefined {
  const [, year, month, day, hour, minute, second, half, zone] = TIME.exec(written.trim()) ?? [];
  if (year === undefined) return undefined;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : hour;
  const wholeDay = edge === "end" ? [23, 59, 59] : [0, 0, 0];
  const clock = hour === undefined ? wholeDay : [hours, minute, second ?? 0];
  const local = `${year}-${twoDigits(month)}-${twoDigits(day)}T${clock.map(twoDigits).join(":")}`;
  const asUtc = new Date(`${local}Z`);
  if (Number.isNaN(asUtc.getTime()) || !asUtc.toISOString().startsWith(local)) return undefined;
  if (zone !== undefined) return local + offsetIn(zone);
  if (timeZone === undefined) return local;
  // Twice, since the clocks may change between that time in UTC and that time there.
  return local + offsetAt(new Date(local + offsetAt(asUtc, timeZone)), timeZone);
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
  const offset = offsetOf(time);
  const zone = offset && (timeZone ?? offset);
  const wall = zone ? wallClock(Date.parse(time), zone) : time;
  return parseTime(wallClock(Date.parse(`${wall}Z`) + ms, "Z"), zone) as string;
}

/** As people write it. A spreadsheet leaves one with an offset alone. */
export function showTime(time: string, timeZone?: string): string {
  const offset = offsetOf(time) && offsetAt(new Date(time), timeZone ?? (offsetOf(time) as string));
  const wall = offset ? wallClock(Date.parse(time), offset) : time;
  return [wall.replace("T", " ").replace(/:00$/, ""), offset?.replace("Z", "UTC")]
    .filter(Boolean)
    .join(" ");
}

function wallClock(ms: number, timeZone: string): string {
  const ahead = -Date.parse(`1970-01-01T00:00:00${offsetAt(new Date(ms), timeZone)}`);
  return new Date(ms + ahead).toISOString().slice(0, 19);
}

export function isTimeZone(name: string): boolean {
  try {
    offsetAt(new Date(0), name);
    return true;
  } catch {
    return false;
  }
}

function offsetAt(moment: Date, timeZone: string): string {
  if (offsetOf(timeZone) === timeZone) return timeZone;
  const parts = new Intl.DateTimeFormat("en", {
    timeZone,
    timeZoneName: "longOffset",
  }).formatToParts(moment);
  return offsetIn(parts.find(({ type }) => type === "timeZoneName")?.value ?? "");
}

function offsetIn(zone: string): string {
  const [, sign, hours, minutes = 0] = /([+-])(\d\d??):?(\d\d)?$/.exec(zone) ?? [];
  return sign === undefined ? "Z" : `${sign}${twoDigits(hours)}:${twoDigits(minutes)}`;
}

function twoDigits(number: string | number | undefined): string {
  return String(number).padStart(2, "0");
}
