import { expect, test } from "vitest";
import { anonymiserFor } from "./anonymise.js";

test.each([
  ["jane_doe", "By Jane Doe, JaneDoe, jdoe or j@uni.edu. It does", "By ▒ ▒, ▒▒, ▒ or ▒. It does"],
  ["li_wu", "Author: Li Wu (li_wu), a list", "Author: ▒ ▒ (▒_▒), a list"],
  ["doejane (4101)", "Jane Doe 4101, done", "▒ ▒ ▒, done"],
])("%s is blotted out of %j", (student, text, shown) => {
  expect(anonymiserFor(student)(text).replaceAll("▒▒▒", "▒")).toBe(shown);
});
