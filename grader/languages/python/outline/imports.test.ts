import { expect, test } from "vitest";
import { outlineOf } from "../../../testing/python-source.js";

const BESIDE = { "week/helper.py": "one = 1", "top.py": "", "kit/__init__.py": "", "kit/a.py": "" };

test.each([
  ["import os.path", { module: "os.path", target: { kind: "library" } }],
  ["import helper", { target: { path: "week/helper.py" } }],
  ["import top", { target: { path: "top.py" } }],
  ["import kit", { target: { path: "kit/__init__.py" } }],
  ["from kit import a", { module: "kit.a", target: { path: "kit/a.py" } }],
  ["from . import helper", { module: ".helper", target: { path: "week/helper.py" } }],
  ["from .math import pi", { target: { kind: "missing" } }],
  ["import main", { target: { kind: "missing" } }],
  ["if True:\n  import helpr", { at: { line: 2, column: 3 }, target: { meant: "helper" } }],
  ["from helper import one, two", { lacking: ["two"] }],
  ["from helper import *", { lacking: [] }],
])("%j", async (source, fact) => {
  expect((await outlineOf({ "week/main.py": source, ...BESIDE })).imports).toMatchObject([fact]);
});
