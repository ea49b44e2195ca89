import { expect, test } from "vitest";
import { DAY_MS, later, parseTime, showTime } from "./times.js";

test.each([
  ["2026-03-01T23:59:00-05:00", undefined, "2026-03-01T23:59:00-05:00"],
  ["2026-03-01 23:59 -0500", undefined, "2026-03-01T23:59:00-05:00"],
  ["2026/3/1 11:59 PM UTC", undefined, "2026-03-01T23:59:00Z"],
  ["2026-03-01 23:59", undefined, "2026-03-01T23:59:00"],
  ["2026-03-01", "Asia/Kolkata", "2026-03-01T23:59:59+05:30"],
  ["2026-03-08 03:30", "America/New_York", "2026-03-08T03:30:00-04:00"],
  ["2026-02-30 10:00", undefined, undefined],
  ["01/03/2026", undefined, undefined],
])("%s in %s is %s", (written, zone, time) => {
  expect(parseTime(written, zone)).toBe(time);
});

test.each([
  ["repeated", "2026-11-01 01:30", "America/New_York", "2026-11-01T01:30:00-04:00"],
  ["repeated", "2026-10-25 02:30", "Europe/Berlin", "2026-10-25T02:30:00+01:00"],
  ["repeated", "2026-04-04 23:59", "America/Santiago", "2026-04-04T23:59:00-03:00"],
  ["skipped", "2026-03-08 02:30", "America/New_York", "2026-03-08T02:30:00-04:00"],
  ["skipped", "2026-03-29 02:30", "Europe/Berlin", "2026-03-29T02:30:00+01:00"],
])("the %s time %s in %s is %s", (_kind, written, zone, time) => {
  expect(parseTime(written, zone)).toBe(time);
});

test.each([
  ["2026-03-07T23:59:00-05:00", "America/New_York", "2026-03-08T23:59:00-04:00"],
  ["2026-03-07T23:59:00-05:00", undefined, "2026-03-08T23:59:00-05:00"],
  ["2026-03-07T23:59:00", "America/New_York", "2026-03-08T23:59:00"],
  ["2026-10-31T01:30:00-04:00", "America/New_York", "2026-11-01T01:30:00-04:00"],
  ["2026-03-07T02:30:00-05:00", "America/New_York", "2026-03-08T02:30:00-04:00"],
])("a day after %s in %s is %s", (time, zone, next) => {
  expect(later(time, DAY_MS, zone)).toBe(next);
});

test.each([
  ["2026-03-02T04:59:00.250Z", "America/New_York", "2026-03-01 23:59 -05:00"],
  ["2026-03-01T23:59:59Z", undefined, "2026-03-01 23:59:59 UTC"],
  ["2026-03-01T23:59:00", "Asia/Kolkata", "2026-03-01 23:59"],
])("%s in %s is shown as %s", (time, zone, shown) => {
  expect(showTime(time, zone)).toBe(shown);
});
