import { expect, test } from "vitest";
import { nameSuggester, namesInLms, studentFinder } from "./student-finder.js";

test.each([
  ["'bo", "bo"],
  ["42", "0042"],
  ["o’neil", "O'Neil"],
  ["Ann", "Ann"],
  ["ANN", undefined],
  ["bo@example.edu", "bo"],
])("the cell %j stands for %j", (cell, student) => {
  const students = [
    ...["0042", "O'Neil", "Ann", "ann"].map((name) => ({ student: name })),
    { student: "bo", lms: { system: "canvas", id: "7", name: "Bo", email: "bo@example.edu" } },
  ];
  expect(studentFinder(students, namesInLms)(cell)?.student).toBe(student);
});

test("only the first fifty unknown names of a sheet get a suggestion", () => {
  const suggest = nameSuggester([{ student: "annie" }]);
  const sentences = Array.from({ length: 51 }, () => suggest("anie"));
  expect(sentences).toEqual([...Array(50).fill(' Did you mean "annie"?'), ""]);
});
