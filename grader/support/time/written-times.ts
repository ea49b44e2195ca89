/** Times as spreadsheets and Moodle write them, in the user's own order and language. */

import { Info } from "luxon";
import { unique } from "../collections.js";
import { once } from "../once.js";
import { parseTime } from "./times.js";

const LOCALES = "en de fr es pt it nl sv da nb fi pl cs ru uk tr ca gl id ro hu el".split(" ");
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)\b,?(.*)$/;
/** Japanese, Chinese and Korean number the month, and put it second. */
const WITH_UNITS = /(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?)/;

/** Each month's names alone and within a date, since many languages inflect them there. */
const monthNumbers = once(() => {
  const lists = LOCALES.flatMap((locale) =>
    (["long", "short"] as const).flatMap((length) => [
      Info.months(length, { locale }),
      Info.monthsFormat(length, { locale }),
    ]),
  );
  const wordIn = (name: string): string | undefined => /\p{L}{3,}/u.exec(name.toLowerCase())?.[0];
  return new Map(lists.flatMap((names) => names.map((name, index) => [wordIn(name), index + 1])));
});

/** As ISO 8601. Nothing, if it is no time, or if its day and month could be confused. */
export function readWrittenTime(written: string, timeZone?: string): string | undefined {
  const [only, ...others] = readingsOfTime(written, timeZone);
  return others.length === 0 ? only : undefined;
}

/** `3/13/2026` has one, and `3/5/2026` has two. */
export function readingsOfTime(written: string, timeZone?: string): string[] {
  const text = written.normalize("NFKC").trim().replace(/^'/, "");
  return unique(yearFirstFormsOf(text).flatMap((form) => parseTime(form, timeZone) ?? []));
}

function yearFirstFormsOf(text: string): string[] {
  const [, first, , second, last = "", rest = ""] = YEAR_LAST.exec(text) ?? [];
  if (first !== undefined)
    return [`${first}-${second}`, `${second}-${first}`].map(
      (day) => `${fullYear(last)}-${day}${rest}`,
    );

  const [, date = text, clock = ""] = /^(.*?)(\d\d?:\d\d.*)$/.exec(text) ?? [];
  const inUnits = WITH_UNITS.exec(date);
  if (inUnits) {
    const half = /下午|晚上|午後|오후/.test(date) ? "pm" : /上午|午前|오전/.test(date) ? "am" : "";
    return [`${inUnits.slice(1).join("-")} ${clock}${half}`];
  }
  // The last, since a weekday comes first, and Spanish cuts both Tuesday and March to "mar".
  const month = date
    .toLowerCase()
    .match(/\p{L}{3,}/gu)
    ?.map((word) => monthNumbers().get(word))
    .findLast(Boolean);
  const numbers = date.match(/\d+/g) ?? [];
  if (!month || numbers.length !== 2) return [text];
  const [day, year = ""] = numbers[0].length === 4 ? numbers.reverse() : numbers;
  return [`${fullYear(year)}-${month}-${day} ${clock}`];
}

function fullYear(year: string): string {
  return year.length === 2 ? `20${year}` : year;
}
