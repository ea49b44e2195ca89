import { expect, test } from "vitest";
import { indexOfWhole } from "./whole-text.js";

test.each([
  [
    "3",
    ["3", "Lines: 3.", "(3)", "1,2,3", "1-3", "$3", "Done.3", "---3---", "合计3元", "3%"],
    ["-3", "13", "3.5", "1.3", ".3", "3,000", "x3", "3rd", "−3", "-$3"],
  ],
  ["300", ["300.", "2 300"], ["1,300", "3000"]],
  ["$0", ["You get $0!"], ["$0.50", "$05", "-$0"]],
  ["E", ["E\n", "is E."], ["Empty", "E\u0301"]],
  ["Valid", ["Valid!"], ["InValid", "is_Valid"]],
  ["-1.0", ["= -1.0", "2-1.0"], ["-1.05"]],
])("%s stands whole only where no word or number goes on", (piece, whole, parts) => {
  expect(whole.filter((text) => indexOfWhole(text, piece) < 0)).toEqual([]);
  expect(parts.filter((text) => indexOfWhole(text, piece) >= 0)).toEqual([]);
});
