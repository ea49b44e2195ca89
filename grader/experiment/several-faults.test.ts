import { expect, test } from "vitest";
import { gradeFiles, tinyAssignment } from "../testing/work.js";

const searched = (fixture: string, source: string, rest?: string) =>
  gradeFiles(tinyAssignment(fixture, { rest }), { "program.py": source }, { quick: false });

test("an edit that mends some cases is kept, though no edit mends the rest", async () => {
  const fixture = `call: f
cases:
  - { args: [1, 2], returns: 3 }
  - { args: [4, 5], returns: 9 }
  - { args: [7, 1], returns: 8 }
  - { args: [-1, 3], returns: far off }
  - { args: [-2, 6], returns: out of reach }`;
  const source = "def f(a, b):\n    if a < 0:\n        return [a, b]\n    return a - b\n";
  const { findings, fix } = await searched(fixture, source);
  expect(fix).toBeUndefined();
  expect(findings.map(({ line, verified, checks }) => [line, verified, checks.length])).toEqual([
    [4, true, 3],
    [1, undefined, 2],
  ]);
});

test("the fault behind a slip of wording is found too", async () => {
  const fixture = `cases:
  - { transcript: "Age: <<30>>\\nWelcome in." }
  - { transcript: "Age: <<18>>\\nWelcome in." }
  - { transcript: "Age: <<17>>\\nToo young." }`;
  const source =
    'age = int(input("Age:"))\nif age > 18:\n    print("Welcome in.")\nelse:\n    print("Too young.")\n';
  const { findings } = await searched(fixture, source);
  expect(findings.map(({ line, verified }) => [line, verified]).sort()).toEqual([
    [1, true],
    [2, true],
  ]);
});

test("a caller that makes up for a helper's fault changes with it", async () => {
  const fixture = `cases:
  - { call: half, args: [8], returns: 4 }
  - { call: half, args: [20], returns: 10 }
  - { call: half, args: [2], returns: 1 }
  - { call: quarter, args: [8], returns: 2 }
  - { call: quarter, args: [40], returns: 10 }`;
  const source =
    "def half(n):\n    return n / 2 + 1\n\ndef quarter(n):\n    return half(n) / 2 - 0.5\n";
  const { findings, fix } = await searched(fixture, source);
  expect(fix?.edits.map(({ line }) => line)).toEqual([2, 5]);
  expect(findings).toMatchObject([
    { line: 2, advice: expect.stringContaining("line 5 must change too") },
  ]);
});

test("a fix brings in nothing that the assignment bans", async () => {
  const fixture =
    "call: f\ncases: [{ args: [3, 10], returns: 7 }, { args: [9, 4], returns: 5 }, { args: [1, 3], returns: 2 }]";
  const source = "def f(a, b):\n    return a - b\n";
  const patchWith = async (rest?: string) =>
    (await searched(fixture, source, rest)).fix?.patch ?? "";
  expect(await patchWith()).toContain("abs(");
  expect(await patchWith('banned: { "call:abs": 2 }')).not.toContain("abs(");
});

test("one crash is looked past to the next", async () => {
  const fixture = `call: oldest
cases:
  - { args: [[[Al, 30], [Bo, 41], [Cy, 19]]], returns: Bo }
  - { args: [[[Di, 52], [Ed, 8]]], returns: Di }
  - { args: [[[Flo, 3], [Gus, 4]]], returns: Gus }`;
  const source = `def oldest(people):
    best = people[0]
    for person in people:
        if person[1] > best:
            best = p
    return best[0]
`;
  const { findings, fix } = await searched(fixture, source);
  expect(fix?.edits[0]?.after).toMatch(/> best\[-?1\]:\s+best = person/);
  expect(findings.map(({ line }) => line)).toEqual([4, 5]);
});
