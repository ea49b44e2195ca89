import { expect, test } from "vitest";
import { claim } from "./names.js";

test.each([
  ["lab_2_4101_90001_game.ts", undefined, "4101", "game.ts"],
  ["lab_2_LATE_4101_90001_game.ts", undefined, "4101", "game.ts"],
  ["lab_2_3_team_4101_90001_game.ts", undefined, "4101", "game.ts"],
  ["cs1_2026_4101_90001_game.ts", undefined, "4101", "game.ts"],
  ["lab_2_11_900_game.ts", undefined, "11", "game.ts"],
  ["lab_2_4101_text.html", undefined, "4101", "text.html"],
  ["doe_4101_90001_01_game.ts", undefined, "4101", "01_game.ts"],
  ["doe_4101_90001_2026_game.ts", undefined, "4101", "2026_game.ts"],
  ["doe_4101_90001_20260301_game.ts", undefined, "4101", "20260301_game.ts"],
  ["doe_4101_90001_730512345_game.ts", 90100, "4101", "730512345_game.ts"],
  ["ann_2026_03_01.zip", undefined, undefined, undefined],
])("%s, where uploads are near %s, is user %s's %s", (name, usual, user, path) => {
  const claimed = claim(name, usual);
  expect([claimed?.lms.id, claimed?.path]).toEqual([user, path]);
});
