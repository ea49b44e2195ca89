import { expect, test } from "vitest";
import type { Suite } from "../../model/course/suite.js";
import { textFile } from "../../support/content.js";
import { decodeText } from "../../support/decode.js";
import { needs } from "../../testing/needs.js";
import { languages } from "../../testing/work.js";
import { withoutTests } from "./hiding.js";

const PYTHON = `import unittest
SHARED = 1
result = 7003
"""No TABLE is used here."""
TABLE = [7001]
TABLE.append(7002)
def secret_of(n):  # 7003
    return TABLE[n]
class Sums(unittest.TestCase):
    def setUp(self):
        self.answer = 7004
    def test_shown(self):  # shown
        with self.assertRaises(ValueError):
            result = f(SHARED)
    # About 7005.
    def test_hidden(self):  # hidden
        result = secret_of(SHARED) + self.answer
class More(unittest.TestCase):
    LIMIT = 7006
    def test_also(self):  # hidden
        pass
        # assert f(7008)

        # And 7009.
for n in [7000]:
    TABLE.append(n)
# The last, with 7001.

def test_last():  # hidden
    assert TABLE and result
`;
const SCRIPT = `const SHARED = 1;
let answer;
beforeEach(() => {
  answer = 7001;
});
describe("a", () => {
  test("shown", () => { // shown
    const result = f(SHARED);
  });
  /* About
     7002. */
  for (const n of [7003, 7004]) {
    test("row", () => { const result = f(n, answer, SHARED); }); // hidden
  }
});
`;

test.each([
  ["t.py", PYTHON, /def setUp\(self\):\n {8}pass\n/],
  ["t.js", SCRIPT, /beforeEach/],
])(
  "nothing that only the hidden tests of %s use is left, and no line moves",
  async (path, source, kept) => {
    const language = languages.find(({ extensions }) => extensions.includes(path.slice(1)));
    if (path.endsWith("py")) needs("python3");
    const lines = source.split("\n");
    const marked = (name: string) =>
      lines.flatMap((line, index) =>
        line.endsWith(` ${name}`) ? { name, lines: [index + 1] } : [],
      );
    const snapshots = "exports[`shown 1`] = `1`;\n\nexports[`hidden 1`] = `\n7007\n`;\n";
    const suite = {
      path,
      source,
      neighbours: [textFile(`__snapshots__/${path}.snap`, snapshots)],
    } as Suite;

    const left = await withoutTests(suite, marked("hidden"), marked("shown"), language);
    expect(left.source + decodeText(left.neighbours[0].read())).toMatch(/^(?!.*700).*shown 1/s);
    expect(left.source).toMatch(kept);
    const staying = (line: string) => (/SHARED = |result = f\(SHARED|shown/.test(line) ? line : "");
    expect(left.source.split("\n").map(staying)).toEqual(lines.map(staying));
  },
);
