import { expect, test } from "vitest";
import { readWrittenTime } from "./written-times.js";

test.each([
  "2026-03-13 17:00",
  "3/13/2026 17:00",
  "3/13/26 5:00 PM",
  "03/13/2026, 5:00:00\u202fPM",
  "13/03/2026 17:00",
  "13.03.2026 17:00",
  "13. 3. 2026 17:00",
  "13-Mar-26 17:00",
  "March 13, 2026 5:00 pm",
  "Friday, 13 March 2026, 5:00 PM",
  "Freitag, 13. März 2026, 17:00",
  "viernes, 13 de marzo de 2026, 17:00",
  "piątek, 13 marca 2026, 17:00",
  "пятница, 13 марта 2026, 17:00",
  "2026. március 13., péntek, 17:00",
  "2026年 03月 13日(金曜日) 17:00",
  "2026年03月13日 星期五 下午05:00",
  "2026년 3월 13일, 금요일, 오후 5:00",
])("%s is read", (written) => {
  expect(readWrittenTime(written, "Europe/Berlin")).toBe("2026-03-13T17:00:00+01:00");
});

test.each(["3/5/2026", "5.3.2026 17:00", "13/13/2026", "13 March", "46094.7083", "Feb 30, 2026"])(
  "%s is not guessed at",
  (written) => expect(readWrittenTime(written)).toBeUndefined(),
);

test("a day that is also its month's number is one day, which lasts to its end", () => {
  expect(readWrittenTime("3/3/2026")).toBe("2026-03-03T23:59:59");
});
