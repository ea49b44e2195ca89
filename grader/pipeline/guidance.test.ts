import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { courseFiles } from "../author/bundle/course-files.js";
import { listedCourse } from "../course/course-files.js";
import { loadAssignment } from "../course/load.js";
import { readCourse } from "../course/read-course.js";
import { redact } from "../diagnose/redact.js";
import type { Assignment } from "../model/course/assignment.js";
import { typedIn } from "../model/running/dialogue.js";
import { gradeCommand } from "../testing/cli.js";
import { folderWith } from "../testing/folders.js";
import { executor, type Files, gradeFiles, workFor } from "../testing/work.js";
import { guidanceFor } from "./guidance.js";

function courseWith(fixture: string, reference: Files, rest = ""): string {
  return folderWith({
    "specs/task/assignment.yaml": `version: 1\ntitle: Task\nfiles: [task]\nparts: [{ id: main, points: 10 }]\n${rest}`,
    "fixtures/task/main.yaml": fixture,
    ...Object.fromEntries(
      Object.entries(reference).map(([name, text]) => [`reference/task/${name}`, text]),
    ),
  });
}

const assignmentWith = (...args: Parameters<typeof courseWith>): Assignment =>
  loadAssignment(courseWith(...args), "task");
const searched = (assignment: Assignment, files: Files) =>
  gradeFiles(assignment, files, { quick: false });
const furtherCasesOf = (assignment: Assignment) =>
  guidanceFor(workFor(assignment, { "task.py": "pass\n" }), { executor }).furtherCases();

const SLUGS = `call: slug
cases:
  - { args: ["Hello World"], returns: hello-world }
  - { args: ["A B C"], returns: a-b-c }
  - { args: ["One"], returns: one }`;

test.each([
  [
    "task.py",
    'def slug(heading):\n    tidy = heading.lower()\n    tidy = tidy.replace(" ", "-")\n    return tidy\n',
    "def slug(title):\n    lower = title.lower()\n    text = lower\n    return text\n",
  ],
  [
    "task.ts",
    'function slug(heading: string): string {\n  let tidy = heading.toLowerCase();\n  tidy = tidy.replaceAll(" ", "-");\n  return tidy;\n}\n',
    "function slug(title: string): string {\n  const lower = title.toLowerCase();\n  let text = lower;\n  return text;\n}\n",
  ],
])(
  "in %s, the reference gives a missing step, and none of it reaches the student",
  async (name, reference, work) => {
    const unaided = await searched(assignmentWith(SLUGS, {}), { [name]: work });
    const aided = await searched(assignmentWith(SLUGS, { [name]: reference }, "help: fix"), {
      [name]: work,
    });
    expect(unaided.fix).toBeUndefined();
    expect(aided.fix?.patch).toMatch(/(text|lower)\.replace/);
    expect(redact(aided).findings).toMatchObject([{ verified: true }]);
    expect(JSON.stringify(redact(aided))).not.toMatch(/replace|tidy|heading/);
    expect(aided.parts).toEqual(unaided.parts);
  },
);

test("to swap in the reference is no fix", async () => {
  const reference =
    'def slug(heading):\n    return "-".join(word.lower() for word in heading.split() if word.isalnum())\n';
  const work =
    "def slug(title):\n    count = 0\n    for letter in title:\n        count += 1\n    return count\n";
  const { fix } = await searched(assignmentWith(SLUGS, { "task.py": reference }), {
    "task.py": work,
  });
  expect(fix).toBeUndefined();
});

const LARGEST = `call: largest
cases:
  - { args: [[3, 9, 4]], returns: 9 }
  - { args: [[20, -30]], returns: 20 }
  - { args: [[-1, -40, -7]], returns: -1 }
  - { args: [[5]], returns: 5 }
  - { name: secret, args: [[77, 78, 76, 75]], returns: 78, hidden: true }`;
const RIGHT = { "task.py": "def largest(xs):\n    return max(xs)\n" };
const FROM_ZERO = {
  "task.py":
    "def largest(xs):\n    best = 0\n    for x in xs:\n        if x > best:\n            best = x\n    return best\n",
};

test("further cases veto a lucky fix, in a students' package too, and cost no point", async () => {
  const course = courseWith(LARGEST, RIGHT);
  const assignment = loadAssignment(course, "task");
  const further = await furtherCasesOf(assignment);
  const [bundled] = readCourse(
    listedCourse(courseFiles([{ ...assignment, furtherCases: () => further }], true)),
  );
  const lucky = await searched(assignmentWith(LARGEST, {}), FROM_ZERO);
  const real = await searched(assignment, FROM_ZERO);
  expect(lucky.fix?.edits).toMatchObject([{ after: "    best = -1" }]);
  expect(real.fix?.edits).toMatchObject([{ after: "    best = xs[0]" }]);
  expect(real.parts).toEqual(lucky.parts);
  expect(bundled.referenceFiles()).toEqual([]);
  expect((await searched(bundled, FROM_ZERO)).fix?.edits).toEqual(real.fix?.edits);

  await gradeCommand(["bundle", "students", "-o", "all.tgz"], course);
  expect(gunzipSync(readFileSync(join(course, "all.tgz"))).toString("latin1")).toContain(
    "specs/task/further-cases.yaml",
  );
});

test("further cases come of visible ones, and keep what those have in common", async () => {
  const fixture = `call: largest
cases:
  - { args: [[1, 5, 9]], returns: 9 }
  - { args: [[2, 30]], returns: 30 }
  - { args: [[4, 6, 8, 12]], returns: 12 }
  - { name: secret, args: [[777, 778]], returns: 778, hidden: true }`;
  const further = await furtherCasesOf(assignmentWith(fixture, RIGHT));
  const lists = further.map(({ steps: [{ action }] }) =>
    action.args[0].items.map(({ text }) => Number(text)),
  );
  expect(lists.length).toBeGreaterThan(20);
  expect(lists).toEqual(lists.map((list) => [...new Set(list)].sort((a, b) => a - b)));
  expect(lists.flat().filter((number) => number < 1 || number > 30)).toEqual([]);
});

test("further cases type nothing that is untested", async () => {
  const fixture = `cases:\n${["1", "2", "4", "7", "0"].map((n) => `  - { transcript: "? <<${n}>>\\n${n}" }\n`).join("")}`;
  const reference = { "task.py": 'print(input("? "))\n' };
  const typed = async (rest?: string) =>
    (await furtherCasesOf(assignmentWith(fixture, reference, rest))).flatMap(({ steps }) =>
      typedIn(steps[0].transcript),
    );
  expect((await typed()).length).toBeGreaterThan(0);
  expect(await typed('untested: [{ typed: "[3568]|-1" }]')).toEqual([]);
});

test("a reference that cannot run only takes its help away", async () => {
  const grade = await searched(
    assignmentWith(LARGEST, { "task.py": "def largest(:\n" }),
    FROM_ZERO,
  );
  expect(grade).toMatchObject({ findings: [{ verified: true, line: 2 }] });
  expect(grade.notes ?? []).toEqual([]);
});

test("cases that leave their arguments free give further cases that do too", async () => {
  const further = await furtherCasesOf(
    assignmentWith(LARGEST.replaceAll(" }", ", after: !any }"), RIGHT),
  );
  expect(further.length).toBeGreaterThan(20);
  expect(further.map(({ steps }) => steps[0].after)).toEqual(further.map(() => [{ kind: "any" }]));
});

test("to put most of the reference ahead of the student's code is no fix", async () => {
  const fixture = `call: place
cases:
  - { args: [4, [1, 5, 9]], returns: 1 }
  - { args: [8, [1, 3, 5, 9]], returns: 3 }
  - { args: [0, [1, 5]], returns: 0 }
  - { args: [7, [1, 5, 9]], returns: 2 }
  - { args: [12, [1, 5, 9]], returns: 3 }`;
  const reference =
    "def place(x, xs):\n    for i in range(len(xs)):\n        if x <= xs[i]:\n            return i\n    return len(xs)\n";
  const work =
    "def place(x, xs):\n    if x > max(xs):\n        return len(xs)\n    if x <= min(xs):\n        return 0\n";
  const { fix } = await searched(assignmentWith(fixture, { "task.py": reference }), {
    "task.py": work,
  });
  expect(fix?.patch ?? "").not.toContain("for ");
});

test("further cases keep each number of a time within its own range, and round numbers round", async () => {
  const rows = [
    ["08:15", 200],
    ["10:45", 1500],
    ["23:05", 700],
    ["14:30", 4000],
  ];
  const fixture = `call: label\ncases: [${rows.map(([time, price]) => `{ args: ["${time}", ${price}], returns: 1 }`)}]`;
  const further = await furtherCasesOf(
    assignmentWith(fixture, { "task.py": "def label(time, price):\n    return 1\n" }),
  );
  const given = further.map(({ steps }) => steps[0].action.args.map(({ text }) => text).join(" "));
  expect(given.length).toBeGreaterThan(20);
  expect(given.filter((each) => !/^(0[89]|1\d|2[0-3]):[0-4]\d \d+00$/.test(each))).toEqual([]);
});
