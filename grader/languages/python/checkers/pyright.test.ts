import { expect, test } from "vitest";
import { TypeChecker } from "./pyright.js";

const file = (path: string, text: string, provided = false) => ({ path, text, provided });

test("submissions that share a run each get only their own errors", async () => {
  const wrong = [file("game.py", '\nturns: int = "six"\n')];
  const right = [file("game.py", "turns: int = 6\n"), file("helper.py", "name: str = 1\n", true)];
  const checker = new TypeChecker();
  for (const sources of [wrong, right]) checker.expect(() => sources);

  expect(await checker.check(right)).toEqual([]);
  expect(await checker.check(wrong)).toMatchObject([
    { kind: "type", at: { file: "game.py", line: 2 } },
  ]);
});
