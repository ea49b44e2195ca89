import { expect, test } from "vitest";
import { extensionOf, latenessOf } from "./lateness.js";

const [AUTUMN, SPRING] = ["2026-10-31T23:59:00-04:00", "2026-03-07T23:59:00-05:00"];

test.each([
  [AUTUMN, "2026-10-31T23:59:00-04:00", "", undefined],
  [AUTUMN, "2026-10-31T23:59:59.900-04:00", "", undefined],
  [AUTUMN, "2026-11-01T00:00:00-04:00", "", 1],
  [AUTUMN, "2026-11-01T23:59:30-05:00", "", 1],
  ["2026-10-31T17:00:30Z", "2026-10-31T17:00:31Z", "", 1],
  [AUTUMN, "2026-11-01T23:30:00-05:00", "", 1],
  [AUTUMN, "2026-11-02T00:00:00-05:00", "", 2],
  [SPRING, "2026-03-09T00:30:00-04:00", "", 2],
  [SPRING, "2026-03-09T00:30:00-04:00", "1d", 1],
  [SPRING, "2026-03-08T13:00:00-04:00", "14 hours", undefined],
  [SPRING, "2026-03-14T23:00:00-04:00", "1w", undefined],
  [SPRING, "2026-03-10T23:00:00-04:00", "2026-03-10", undefined],
  [SPRING, "2026-03-13T17:00:40-04:00", "3/13/2026 17:00", undefined],
  [SPRING, "2026-03-13T17:01:00-04:00", "3/13/2026 17:00", 1],
])("due at %s, work of %s with the extension %j is %s days late", (due, at, given, days) => {
  const latePolicy = {
    percent: 10,
    perDay: true,
    maxPercent: 100,
    due,
    timeZone: "America/New_York",
  };
  const extension = extensionOf(given, { latePolicy });
  expect(latenessOf({ latePolicy, extension, commit: { id: "", at, changedAt: at } })?.days).toBe(
    days,
  );
});
