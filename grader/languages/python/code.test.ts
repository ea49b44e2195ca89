import { expect, test } from "vitest";
import { inspect } from "../../testing/python-source.js";

test.each([
  ["x = 1; import turtle", [[1, 7]]],
  ["from turtle import color\ndef f(color): return color", [[1, 0]]],
  ["from turtle import color\ncolor = 1\nprint(color)", [[1, 0]]],
  ["from turtle import color\ncolor()", []],
  ["from turtle import *", []],
  ["import turtle, math", []],
])("in %j, the imports at %j are left out", async (source, unusedImports) => {
  expect((await inspect(source)).code).toMatchObject({ modules: { "main.py": { unusedImports } } });
});

test.each([
  [{ "main.py": "import math, os" }, ["math"]],
  [{ "main.py": "__import__('random')" }, ["random"]],
  [{ "main.py": "import random", "random.py": "" }, []],
])("for %j, the server imports %j", async (files, preloaded) => {
  expect((await inspect(files)).code).toMatchObject({ preloaded });
});
