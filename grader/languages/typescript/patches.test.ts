import { expect, test } from "vitest";
import { applyPatches, closing, opening } from "./patches.js";

const SOURCE = "ab cd";
const HOOKS = [
  [opening(0, "{", "{traced "), closing(2, "}")],
  [opening(0, "("), closing(2, ")")],
  [{ start: 3, end: 5, replacement: "hook.cd" }],
];

test.each([
  ["outer hooks go round inner ones", 0, 0, "", "{(ab)} hook.cd"],
  ["hooks stay round what is replaced whole", 0, 2, "x", "{(x)} hook.cd"],
  ["both of a pair go when an edit covers one", 1, 3, "x", "axhook.cd"],
  ["a hook goes with the text that it stands for", 4, 5, "x", "{(ab)} cx"],
  ["a prefix goes within the hooks", 0, 0, "!", "{(!ab)} hook.cd"],
  ["so does a suffix", 2, 2, "!", "{(ab!)} hook.cd"],
  ["a statement goes before them", 0, 0, "x\n", "x\n{(ab)} hook.cd"],
  ["or after them", 2, 2, "\nx", "{(ab)}\nx hook.cd"],
])("%s", (_, start, end, replacement, text) => {
  expect(applyPatches(SOURCE, HOOKS, [{ start, end, replacement }])).toBe(text);
});

test("a trace of variables takes a hook's longer form", () => {
  expect(applyPatches(SOURCE, HOOKS, [], true)).toBe("{traced (ab)} hook.cd");
});
