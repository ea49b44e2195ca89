/** What the grading machine lacks or allows is never a student's zero. */

import { expect, test } from "vitest";
import { ptyExecutor } from "../../run/pty/executor.js";
import { needs, sandbox } from "../../testing/needs.js";
import { codesOf, gradeFiles, tinyAssignment } from "../../testing/work.js";

const WHOLE = "cases: [{ transcript: '1' }]";
const CALLED = "call: f\ncases: [{ returns: 1 }]";
const gradeOf = (source: string, files = {}) =>
  gradeFiles(
    tinyAssignment(source.includes("def f") ? CALLED : WHOLE),
    { "program.py": `${source}\n`, ...files },
    { executor: ptyExecutor({ sandbox }) },
  );

test.each([
  "import turtle\nturtle.forward(1)\nprint(1)",
  "import tkinter\ntkinter.Tk()\nprint(1)",
  "import tkinter\ntkinter.Tk()\ndef f():\n    tkinter.IntVar()\n    return 1",
  "import turtle\ntry:\n    turtle.Screen()\n    print(1)\nexcept Exception as error:\n    print(error)",
  "import winsound\nwinsound.Beep(440, 1)\nprint(1)",
  "def f():\n    from msvcrt import getch\n    return 1",
  "import turtle\npen = turtle.Turtle()\nink = pen\ndef f():\n    ink.up()\n    return 1",
  "from winsound import *\ndef f():\n    Beep(440, 1)\n    return 1",
  "import turtle\npen = None\ndef start():\n    global pen\n    pen = turtle.Turtle()\nstart()\ndef f():\n    pen.up()\n    return 1",
  "import locale\nlocale.setlocale(locale.LC_ALL, 'fo_FO.KOI8-R')\nprint(1)",
])("%j is a grader error, with its line", async (source) => {
  expect(await gradeOf(source)).toMatchObject({
    score: null,
    findings: [{ message: expect.stringMatching(/program.py:\d needs (a display|the |what )/) }],
  });
});

test.each([
  ["import turtle\npen = turtle.Turtle()\ndef f():\n    return 1", []],
  ["from winsound import Beep\nfrom asyncio.windows_events import NULL\nprint(1)", []],
  ["import turtle\npen = turtle.Turtle()\ndef f():\n    return 9", ["wrong-return"]],
  ["import turtle\npen = turtle.Turtle()\ndef f():\n    return won", ["crash"]],
  ["try:\n    import msvcrt\nexcept ImportError:\n    print(9)", ["wrong-output"]],
  ["import Tkinter\nTkinter.Tk()", ["bad-import"]],
  ["import os.paths\nos.paths", ["bad-import"]],
  ["from math import pie\nprint(pie)", ["bad-import"]],
  ["import locale\nlocale.setlocale(locale.LC_ALL, 'no such')", ["crash"]],
])("%j is the student's own affair", async (source, codes) => {
  expect(codesOf(await gradeOf(source))).toEqual(codes);
});

test("so is a library that breaks on a file with a standard module's name", async () => {
  const grade = await gradeOf("import random, tempfile\ntempfile.mkdtemp()", { "random.py": "" });
  expect(grade).toMatchObject({ score: 0 });
});

test.each(["fork", "spawn"])("a pool that starts by %s runs in the sandbox", async (method) => {
  needs("bwrap");
  const source = `import getpass, multiprocessing
def f():
    with multiprocessing.get_context("${method}").Pool() as pool:
        return pool.apply(bool, [getpass.getuser()]) + 0`;
  expect((await gradeOf(source)).findings).toEqual([]);
});
