import { expect, test } from "vitest";
import { inspect } from "../../testing/python-source.js";

test.each([
  "print(input().upper())",
  "if __name__ == '__main__':\n    exit()",
  "# try it with a class\nprint('open')",
  "import math\nprint(math.pi)",
  "from math import *",
  "from random import randint as roll\nroll(1, 6)",
  "import sys\nsys.exit(sys.argv[1])",
  "from typing import List",
  "from operator import contains\nfrom string import printable",
])("%j needs no fork", async (source) => {
  expect((await inspect(source)).isolation).toBe("reload");
});

test.each([
  ["catches", "try: pass\nfinally: pass"],
  ["catches", "with a: pass"],
  ["can be finalised late", "class A: pass"],
  ["needs an event loop", "async def f(): pass"],
  ["touches files", "open('a')"],
  ["looks inside Python", "print.__self__"],
  ["looks inside Python", "getattr(print, name)"],
  ["looks inside Python", "(n for n in []).gi_frame"],
  ["imports what is not listed", "import os"],
  ["imports what is not listed", "import helper"],
  ["imports what is not listed", "from sys import modules"],
  ["imports what is not listed", "from random import *"],
  ["imports what is not listed", "from operator import attrgetter"],
  ["uses what is not listed", "import sys\nsys.path.clear()"],
  ["passes a module around", "import sys\nalias = sys"],
  ["passes a module around", "import sys as alias"],
  ["changes a member", "import math\nmath.pi = 3"],
  ["changes a member", "import math\na, *math.pi = 1, 2"],
  ["changes a member", "import math\nfor math.pi in [3]: pass"],
  ["changes a member", "import math\ndel math.pi"],
  ["changes a member", "exit.count = 1"],
  ["cannot be read", "def f(:"],
])("code that %s is forked: %j", async (_, source) => {
  expect((await inspect(source)).isolation).toBe("reset");
});

test.each([
  ["f(1) + 2", "reload"],
  ["import os", "reset"],
  ["math.pi = 3", "reset"],
  ["f.__globals__", "reset"],
])("a step of %j calls for %s", async (snippet, isolation) => {
  expect(await inspect("import math", { snippets: [snippet] })).toMatchObject({ isolation });
});
