import { expect, test } from "vitest";
import { vocabularyOf } from "../vocabulary.js";
import { ClassNames } from "./anonymise.js";

const CLASS = [
  "jane_doe",
  "li_wu",
  "adamsana (4101)",
  "Chloé Díaz",
  "Sean O’Brien",
  "Jun Young",
  "Will Turner",
  "Max Green",
  "Ian McDonald",
  "An Do",
  "王小明",
  "bo",
];
const names = new ClassNames(
  CLASS.map((student) => ({ student })),
  vocabularyOf(Array(4).fill("const GREEN = max(a); // it will do")),
);
const short = (text: string) => text.replaceAll("▒▒▒", "▒");

test.each([
  ["jane_doe", "By Jane Doe, JaneDoe, jdoe or j@uni.edu. It does", "By ▒, ▒, ▒ or ▒. It does"],
  ["li_wu", "Author: Wu, Li (li_wu), a list", "Author: ▒ (▒), a list"],
  ["adamsana (4101)", "Ana Adams 4101, anaLives by Ana", "▒ ▒, ▒Lives by ▒"],
  ["Chloé Díaz", "Chloe Diaz, CHLOÉ, chloeLives, Chloe\u0301", "▒, ▒, ▒Lives, ▒"],
  ["Sean O’Brien", "OBRIEN or O'Brien or obrien or Sean's", "▒ or ▒ or ▒ or ▒'s"],
  ["Jun Young", "You won, Young", "You won, ▒"],
  ["Will Turner", "Turn 1 will do. By Will", "Turn 1 will do. By ▒"],
  ["Max Green", "GREEN = max(a) // Max Green", "GREEN = max(a) // ▒"],
  [
    "bo",
    "With help from Chloe, McDonald, Max Green and 王小明同学",
    "With help from ▒, ▒, ▒ and ▒",
  ],
  ["bo", "Will not do: this line will, said Will", "Will not do: this line will, said ▒"],
  ["An earlier student, Zed", "By Zed", "By ▒"],
])("on the screen of %s, %j is blotted", (student, text, shown) => {
  expect(short(names.anonymiser(student).writing(text))).toBe(shown);
});

test.each([
  ["An assertion fails. You will see this once it is an `if`.", undefined],
  [
    'One word differs: "Jane" must be "Jam", and `doeCount` is 2.',
    'One word differs: "▒" must be "Jam", and `▒Count` is 2.',
  ],
  ["Your code crashed with Error: an idea of bo", "Your code crashed with Error: an idea of ▒"],
  [
    "The extension of Will Turner, in results/bo.json, is late.",
    "The extension of ▒, in results/▒.json, is late.",
  ],
])("in our own words, only what is quoted is blotted: %s", (text, shown = text) => {
  expect(short(names.anonymiser("An Do").prose(text))).toBe(shown);
});

test("a word that most of the class's names have is nobody's", () => {
  const numbered = new ClassNames(
    [1, 2, 3, 4, 5].map((n) => ({ student: `student-${n}` })),
    [],
  );
  expect(numbered.anonymiser("student-1").writing("student.name")).toBe("student.name");
  expect(short(numbered.withoutLogins("no result for student-2."))).toBe("no result for ▒.");
});
