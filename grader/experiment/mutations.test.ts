// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are references' source
import { expect, test } from "vitest";
import { assembleCopy } from "../submissions/work-copy.js";
import { tinyAssignment, workFor } from "../testing/work.js";
import { variantsOf } from "./mutations.js";

async function variantsIn(name: string, text: string): Promise<string[]> {
  const work = workFor(tinyAssignment("cases: [{ call: f }]"), { [name]: text });
  const copy = assembleCopy(work);
  const needs = { typeCheck: false, replaceable: [], trials: true };
  const inspection = await work.language.inspect(copy, needs);
  return variantsOf({ work, copy, inspection }).map(
    ({ at, within, start, end, replacement }) =>
      `${at.line} ${within ?? "-"}: ${text.slice(start, end)} => ${replacement}`,
  );
}

const TYPESCRIPT = `export const author = "123456789";
const LIMIT = 0.5;
function f(word: string, turn = 0, won = false) {
  assert(turn, "a message");
  while (!won && turn < LIMIT) turn++;
  if (won) throw new Error("won");
  turn *= turn;
  word += \`a\${turn % LIMIT}\`;
  return word + "b";
}
class Jar {
  constructor(n: number) { if (n >= n) return; }
}`;

const PYTHON = `"""A docstring."""
__author__ = "123456789"
LIMIT = 1_000
@cache(size=9)
def f(word: str, turn=0):
    assert turn, "a message"
    while word not in turn or turn:
        turn *= turn / turn
    if word: raise ValueError("won")
    word += f"a{turn}"
    return [turn] * turn
class Jar:
    def add(self, n):
        def inner(): return True
        self.count = n - n
`;

// Students' points for their tests depend on these lists, in this order.
test("the wrong variants of TypeScript stay as they were released", async () => {
  expect(await variantsIn("program.ts", TYPESCRIPT)).toMatchInlineSnapshot(`
    [
      "2 LIMIT: 0.5 => 1.5",
      "3 f: 0 => 1",
      "3 f: false => true",
      "4 f: assert(turn, "a message"); => ;",
      "5 f: && => ||",
      "5 f: !won && turn < LIMIT => !won",
      "5 f: !won && turn < LIMIT => turn < LIMIT",
      "5 f: !won => won",
      "5 f: < => <=",
      "5 f: < => >=",
      "5 f: turn++; => ;",
      "5 f: turn++ => turn--",
      "6 f: won => turn < LIMIT",
      "6 f: won => !(turn < LIMIT)",
      "6 f: throw new Error("won"); => ;",
      "7 f: turn *= turn; => ;",
      "8 f: word += \`a\${turn % LIMIT}\`; => ;",
      "8 f: += => =",
      "8 f: \`a\${turn % LIMIT}\` => \`~a\${turn % LIMIT}\`",
      "8 f: % => *",
      "9 f: "b" => "~"",
      "12 Jar.constructor: >= => >",
      "12 Jar.constructor: >= => <",
      "12 Jar.constructor: return; => ;",
    ]
  `);
});

test("the wrong variants of Python stay as they were released", async () => {
  expect(await variantsIn("program.py", PYTHON)).toMatchInlineSnapshot(`
    [
      "3 -: 1_000 => 1001",
      "3 -: 1_000 => 999",
      "5 f: 0 => 1",
      "6 f: assert turn, "a message" => pass",
      "7 -: or => and",
      "7 f: word not in turn or turn => word not in turn",
      "7 f: word not in turn or turn => turn",
      "7 -: not in => in",
      "8 f: turn *= turn / turn => pass",
      "8 -: *= => +=",
      "8 -: / => *",
      "8 -: / => //",
      "9 f: raise ValueError("won") => pass",
      "10 f: word += f"a{turn}" => pass",
      "10 -: += => =",
      "10 f: f"a{turn}" => f"~{turn}"",
      "14 Jar.add: True => False",
      "15 Jar.add: self.count = n - n => pass",
      "15 -: - => +",
    ]
  `);
});
