import { expect, test } from "vitest";
import { gradeFiles, tinyAssignment } from "../testing/work.js";
import { Standby } from "./standby.js";

const CASES = `call: f
cases:
  - { args: [1], returns: 1 }
  - { args: [2], returns: 2, hidden: true, name: b }
  - { args: [3], returns: 3 }`;
const RIGHT = "const f = (n) => [n].at(0);";

test.each([
  [
    "js",
    [
      RIGHT,
      "const f = (n) => { console.log(n); return 2; };",
      'const rl = require("readline").createInterface(process.stdin); const f = (n) => n;',
      "Array.prototype.at = () => 0; const f = (n) => [n].at(0);",
      RIGHT,
      "const f = (n) => { while (n === 1); return n; };",
      "const f = (",
      RIGHT,
    ],
  ],
  ["py", ["def f(n):\n    return n", "import program\ndef f(n):\n    return program.f(n)"]],
])("in %s, no save changes the grade of a later one", async (extension, saves) => {
  const assignment = tinyAssignment(CASES, { rest: "limits: { cpuSeconds: 0.3 }" });
  const standby = new Standby();
  for (const source of saves) {
    const files = { [`program.${extension}`]: source };
    expect(await gradeFiles(assignment, files, { quick: true, standby })).toEqual(
      await gradeFiles(assignment, files, { quick: true }),
    );
  }
});
