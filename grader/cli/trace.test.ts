import { expect, test } from "vitest";
import { gradeCommand, onTerminal } from "../testing/cli.js";
import { folderWith } from "../testing/folders.js";

const COURSE = {
  "specs/sum/assignment.yaml":
    "version: 1\ntitle: Sum\nfiles: [sum]\nparts: [{ id: main, points: 10 }]\n",
  "fixtures/sum/main.yaml": `call: total
cases:
  - { name: to forty, args: [40], returns: 820 }
  - { name: to two, args: [2], returns: 3 }
  - { name: secret, args: [7], returns: 28, hidden: true }
`,
  "ann/sum.py":
    "def total(n):\n    result = 0\n    for i in range(n):\n        result += i\n    return result\n",
  "bo/sum.ts":
    "function total(n: number) {\n  let result = 0;\n  for (let i = 0; i < n; i++) {\n    result += i;\n  }\n  return result;\n}\n",
};

test.each(["ann", "bo"])(
  "trace shows %s's lines and variables, with the loop folded",
  async (student) => {
    const course = folderWith(COURSE);
    const { stdout, exitCode } = await gradeCommand(["trace", student, "to forty"], course);
    expect(stdout).toMatch(/result \+= i;? +│ result = 780/);
    expect(stdout).toMatch(/\d+ more rounds/);
    expect(stdout).toMatch(/sum\.(py|ts):3 .*\s+A small change/);
    expect([exitCode, stdout.split("\n").length < 40]).toEqual([1, true]);
    expect(await gradeCommand(["trace", student, "secret"], course)).toMatchObject({
      stdout: "",
      exitCode: 2,
    });
    expect((await gradeCommand([student, "-f", "html"], course)).stdout).toContain(
      "The lines that ran",
    );
  },
);

test("--watch shows the plain report first, and then the line", async () => {
  const terminal = onTerminal(["ann", "--watch"], folderWith(COURSE));
  await terminal.sees("Looking for the faulty line");
  await terminal.sees("sum.py:3");
  await terminal.sees("Watching.");
});

test("--quick gives the same points, and proves nothing", async () => {
  const course = folderWith(COURSE);
  const resultOf = async (...flags: string[]) =>
    JSON.parse((await gradeCommand(["ann", "-f", "json", ...flags], course)).stdout).results[0];
  const [full, quick] = [await resultOf(), await resultOf("--quick")];
  expect(quick.parts).toEqual(full.parts);
  expect([full.findings[0].verified, quick.findings[0].verified]).toEqual([true, undefined]);
});
