import { expect, test } from "vitest";
import { redact } from "../../diagnose/redact.js";
import { gradeFiles, tinyAssignment } from "../../testing/work.js";

const searched = (cases: [args: string, result: string][], source: string) => {
  const rows = cases.map(([args, result]) => `{ args: [${args}], returns: ${result} }`);
  const assignment = tinyAssignment(`call: f\ncases: [${rows}]`);
  return gradeFiles(assignment, { "program.py": source }, { quick: false });
};

test("a library call that does the whole task is the staff's to see, and blames no line", async () => {
  const onePass = `def f(numbers):
    xs = list(numbers)
    for i in range(len(xs) - 1):
        if xs[i] > xs[i + 1]:
            xs[i], xs[i + 1] = xs[i + 1], xs[i]
    return xs
`;
  const grade = await searched(
    [
      ["[3, 2, 1]", "[1, 2, 3]"],
      ["[5, 9, 7, 4]", "[4, 5, 7, 9]"],
      ["[8, 6, 7, 2, 3]", "[2, 3, 6, 7, 8]"],
      ["[1, 2]", "[1, 2]"],
    ],
    onePass,
  );
  expect(grade.fix?.patch).toContain("sort");
  expect(grade.findings).toMatchObject([{ code: "wrong-return", line: 1, verified: undefined }]);
  expect(JSON.stringify(redact(grade))).not.toContain("sort");
});

test("a line that only reads a wrong value is not blamed for it", async () => {
  const source = `def f(numbers):
    sums = []
    for n in numbers:
        place = numbers.index(n)
        sums.append(sum(numbers[:place + 1]))
    return sums
`;
  const { findings, fix } = await searched(
    [
      ["[1, 2, 3]", "[1, 3, 6]"],
      ["[5, 5, 5]", "[5, 10, 15]"],
      ["[4]", "[4]"],
    ],
    source,
  );
  expect(fix).toBeDefined();
  expect(findings.map(({ line }) => line)).not.toContain(5);
});

test("a value that is only passed on is blamed where it is worked out", async () => {
  const source = "def f(a, b):\n    gap: int = a - b\n    return str(gap) + ' m'\n";
  const { findings } = await searched(
    [
      ["3, 20", "17 m"],
      ["129, 4", "125 m"],
      ["2, 8", "6 m"],
    ],
    source,
  );
  expect(findings).toMatchObject([{ line: 2, verified: true }]);
});

test("the cure of an evident flaw goes before an edit that makes up for it", async () => {
  const source = "def f(a, b):\n    a.lower()\n    b.lower()\n    return a == b\n";
  const { findings } = await searched(
    [
      ["Cat, cAT", "true"],
      ["Dog, DOG", "true"],
      ["cat, dog", "false"],
    ],
    source,
  );
  expect(findings.map(({ line, verified }) => [line, verified]).sort()).toEqual([
    [2, true],
    [3, true],
  ]);
});

test("an edit that mends one case by chance is not told", async () => {
  const source = `def f(xs):
    total = 0
    for x in xs:
        total += x
    return total * len(xs)
`;
  const { findings } = await searched(
    [
      ["[2, 3]", "5"],
      ["[4, 1, 7]", "far off"],
      ["[9, 9]", "out of reach"],
    ],
    source,
  );
  expect(findings.filter(({ verified }) => verified)).toEqual([]);
});

test("an edit is made only at those of its places that need it", async () => {
  const source = `def f(text):
    if len(text) < 2:
        return -1
    pairs = 0
    i = 0
    while i < len(text) - 2:
        if text[i] == text[i + 1]:
            pairs += 1
        i += 1
    return pairs
`;
  const { fix } = await searched(
    [
      ["abb", "1"],
      ["aabb", "2"],
      ["aab", "1"],
      ["a", "-1"],
      ["aaaa", "3"],
    ],
    source,
  );
  expect(fix?.edits.map(({ line }) => line)).toEqual([6]);
});
