import { expect, test } from "vitest";
import { readRunMetadata } from "./gradescope.js";

test("a pair has the later of its members' due dates, whichever is listed first", () => {
  const users = [
    { name: "Ann", sid: "1", assignment: { due_date: "2026-03-01T23:59:00-05:00" } },
    { name: "Bo", sid: "2", assignment: { due_date: "2026-03-05T23:59:00-05:00" } },
    { name: "Cy", sid: "3" },
  ];
  const [first, second] = [users, users.toReversed()].map((listed) =>
    readRunMetadata(
      JSON.stringify({
        created_at: "2026-03-04T12:00:00Z",
        assignment: users[0].assignment,
        users: listed,
      }),
      "metadata.json",
    ),
  );
  expect(first).toEqual(second);
  expect(first.due).toBe("2026-03-06T04:59:00.000Z");
});
