/** Each row is a student's repository. All are graded as one class, as of the due date and as of now. */

import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Grade } from "../../model/results/grade.js";
import { gradeCommand } from "../../testing/cli.js";
import { folderWith } from "../../testing/folders.js";
import { commit, git } from "../../testing/git.js";
import { HALF_RIGHT, RIGHT, SMALL_COURSE, STARTER, zip } from "../../testing/small-course.js";

const COURSE = {
  ...SMALL_COURSE,
  "specs/hi/assignment.yaml": SMALL_COURSE["specs/hi/assignment.yaml"].replace(
    /, \{ id: style.*?\}/,
    "",
  ),
};
const [START, EARLY, LATER] = ["20", "26", "27"].map((day) => `2026-02-${day}T10:00:00Z`);
const [LATE, LATEST] = ["2026-03-03T10:00:00Z", "2026-03-03T11:00:00Z"];
const reading = (name: string) =>
  `import { readFileSync } from "node:fs";\n${RIGHT.replace('"Hi "', `readFileSync(${name}, "utf8")`)}`;
const [NAMED, WORKED_OUT] = ['"word.txt"', '["wo", "rd.txt"].join("")'].map(reading);
const OPTIONAL = `import fs from "node:fs";\n${RIGHT.replace('"Hi "', '(fs.existsSync("word.txt") ? fs.readFileSync("word.txt") : "Hi ")')}`;
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 61\n`;

type Files = Parameters<typeof commit>[2];

/** Two lines part at the start. The second is merged late, as its own clone's pull would do it. */
function pulled(repo: string, start: Files, first: Files, second: Files, at: string) {
  commit(repo, START, { "hi.ts": STARTER, ...start });
  git(repo, ["checkout", "--quiet", "-b", "other"]);
  commit(repo, EARLY, first);
  git(repo, ["checkout", "--quiet", "main"]);
  commit(repo, at, second);
  git(repo, ["merge", "--quiet", "--no-edit", "-X", "theirs", "other"], LATEST);
}

function changedLate(repo: string, first: Files, change: Files | (() => unknown)) {
  commit(repo, EARLY, first);
  if (typeof change === "function") change();
  commit(repo, LATE, typeof change === "function" ? {} : change);
}

function branched(repo: string, onMain: string, onBranch: string, at = LATER) {
  commit(repo, EARLY, { "hi.ts": onMain });
  git(repo, ["checkout", "--quiet", "-b", "mine"]);
  commit(repo, at, { "hi.ts": onBranch });
  git(repo, ["checkout", "--quiet", "main"]);
}

const RIGHT_FILE = { "hi.ts": RIGHT };

/** A total, or words of the reason why there is none. */
const ROWS: [
  name: string,
  make: (repo: string) => unknown,
  due: number | string,
  now: number | string,
][] = [
  ["a late pull", (repo) => pulled(repo, {}, RIGHT_FILE, { "README.md": "Hi" }, LATE), 10, 10],
  [
    "a late pull of notes made in time",
    (repo) => pulled(repo, {}, RIGHT_FILE, { "notes.ts": "" }, LATER),
    10,
    10,
  ],
  [
    "a late pull of mended data",
    (repo) =>
      pulled(
        repo,
        { "hi.ts": NAMED, "word.txt": "" },
        { "word.txt": "Hi " },
        { "a.md": "" },
        LATER,
      ),
    10,
    10,
  ],
  [
    "a late pull of data that is never named",
    (repo) =>
      pulled(
        repo,
        { "hi.ts": WORKED_OUT, "word.txt": "" },
        { "word.txt": "Hi " },
        { "a.md": "" },
        LATER,
      ),
    "merged only later",
    10,
  ],
  [
    "two versions made in time",
    (repo) => pulled(repo, {}, RIGHT_FILE, { "hi.ts": HALF_RIGHT }, LATER),
    "merged only later",
    10,
  ],
  [
    "a late pull of the instructor's mended starter",
    (repo) => pulled(repo, {}, RIGHT_FILE, { "hi.ts": `// Mended\n${STARTER}` }, LATER),
    10,
    10,
  ],
  [
    "a late pull of a file that the work only seems to name",
    (repo) => pulled(repo, { "hi.ts": HALF_RIGHT }, RIGHT_FILE, { "name.ts": "" }, LATER),
    10,
    10,
  ],
  [
    "data that it can do without, mended late",
    (repo) => changedLate(repo, { "hi.ts": OPTIONAL, "word.txt": "Ho " }, { "word.txt": "Hi " }),
    0,
    8,
  ],
  [
    "bad data, deleted late",
    (repo) =>
      changedLate(repo, { "hi.ts": OPTIONAL, "word.txt": "Ho " }, () =>
        git(repo, ["rm", "word.txt"]),
      ),
    0,
    8,
  ],
  [
    "behind a link",
    (repo) => {
      commit(repo, START, { "a/work.ts": RIGHT });
      symlinkSync("a/work.ts", join(repo, "hi.ts"));
      commit(repo, EARLY, {});
    },
    10,
    10,
  ],
  [
    "a late move",
    (repo) => changedLate(repo, RIGHT_FILE, () => git(repo, ["mv", "hi.ts", "Hi.ts"])),
    10,
    10,
  ],
  [
    "a late chmod",
    (repo) => changedLate(repo, RIGHT_FILE, () => chmodSync(join(repo, "hi.ts"), 0o755)),
    10,
    10,
  ],
  [
    "a late README beside a zip",
    (repo) => changedLate(repo, { "hw.zip": zip(RIGHT_FILE) }, { "README.md": "Hi" }),
    10,
    10,
  ],
  [
    "a zip made again late",
    (repo) =>
      changedLate(
        repo,
        { "hw.zip": zip(RIGHT_FILE) },
        { "hw.zip": zip({ ...RIGHT_FILE, "a.md": "Hi" }) },
      ),
    10,
    10,
  ],
  [
    "a late zip",
    (repo) =>
      changedLate(repo, { "hw.zip": zip({ "hi.ts": HALF_RIGHT }) }, { "hw.zip": zip(RIGHT_FILE) }),
    5,
    8,
  ],
  [
    "a late README that a comment names",
    (repo) => changedLate(repo, { "hi.ts": `// README.md\n${RIGHT}` }, { "README.md": "Hi" }),
    10,
    10,
  ],
  [
    "data mended late",
    (repo) =>
      changedLate(repo, { "hi.ts": NAMED, "word.txt": "" }, { "word.txt": "Hi ", "a.md": "A" }),
    0,
    8,
  ],
  [
    "data that is never named, added late",
    (repo) => changedLate(repo, { "hi.ts": WORKED_OUT }, { "word.txt": "Hi " }),
    0,
    8,
  ],
  [
    "a late return to earlier work",
    (repo) => {
      commit(repo, START, RIGHT_FILE);
      changedLate(repo, { "hi.ts": HALF_RIGHT }, RIGHT_FILE);
    },
    5,
    10,
  ],
  [
    "within the due minute",
    (repo) => commit(repo, "2026-03-01T23:59:59-05:00", RIGHT_FILE),
    10,
    10,
  ],
  ["just after it", (repo) => commit(repo, "2026-03-02T00:00:00-05:00", RIGHT_FILE), 0, 9],
  ["all on a branch", (repo) => branched(repo, STARTER, HALF_RIGHT), "`mine`", "`mine`"],
  ["better on a branch", (repo) => branched(repo, HALF_RIGHT, RIGHT), "`mine`", "`mine`"],
  ["worse on a branch", (repo) => branched(repo, RIGHT, HALF_RIGHT), 10, 10],
  ["late on a branch", (repo) => branched(repo, HALF_RIGHT, RIGHT, LATE), 5, "`mine`"],
  [
    "squashed late",
    (repo) => {
      branched(repo, STARTER, RIGHT);
      commit(repo, LATE, RIGHT_FILE);
    },
    "`mine`",
    10,
  ],
  [
    "ahead of a detached HEAD",
    (repo) => {
      commit(repo, START, { "README.md": "Hi" });
      commit(repo, EARLY, RIGHT_FILE);
      git(repo, ["checkout", "--quiet", "HEAD^"]);
    },
    "`main`",
    "`main`",
  ],
  [
    "rebased late",
    (repo) => {
      commit(repo, START, { "hi.ts": STARTER });
      commit(repo, EARLY, RIGHT_FILE);
      git(repo, ["rebase", "--quiet", "--force-rebase", "HEAD^"], LATE);
    },
    "a rebase",
    "a rebase",
  ],
  [
    "dated before its parent",
    (repo) => {
      commit(repo, LATE, { "hi.ts": HALF_RIGHT });
      commit(repo, EARLY, RIGHT_FILE);
    },
    "a wrong clock",
    "a wrong clock",
  ],
  [
    "in a submodule",
    (repo) => {
      commit(join(repo, "work"), START, RIGHT_FILE);
      commit(repo, EARLY, { "hi.ts": STARTER });
    },
    "submodule",
    "submodule",
  ],
  ["in LFS", (repo) => commit(repo, EARLY, { "hi.ts": POINTER }), "LFS", "LFS"],
  ["zipped in LFS", (repo) => commit(repo, EARLY, { "hw.zip": POINTER }), "LFS", "LFS"],
  [
    "with its data in LFS",
    (repo) => commit(repo, EARLY, { "hi.ts": NAMED, "word.txt": POINTER }),
    "LFS",
    "LFS",
  ],
  [
    "beside a picture in LFS",
    (repo) => commit(repo, EARLY, { "hi.ts": HALF_RIGHT, "me.png": POINTER }),
    5,
    5,
  ],
  [
    "inside an environment",
    (repo) =>
      commit(repo, EARLY, {
        "venv/pyvenv.cfg": "",
        "venv/lib/hi.ts": HALF_RIGHT,
        "venv/hi.ts": RIGHT,
      }),
    10,
    10,
  ],
];

async function outcomes(course: string, ...args: string[]) {
  const { stdout } = await gradeCommand([...args, "-f", "json"], course);
  return Object.fromEntries(
    JSON.parse(stdout).results.map(({ student, total, findings, unsettled }: Grade) => [
      student,
      total ?? unsettled?.[0] ?? findings[0].message,
    ]),
  );
}

const QUICK = ["--quick", "--sandbox", "off"];

test("the work that stood at the due date is graded, and work is as late as its bytes", async () => {
  const course = folderWith(COURSE);
  for (const [name, make] of ROWS) make(join(course, "repos", name));
  const expected = (column: 2 | 3) =>
    Object.fromEntries(
      ROWS.map((row) => [
        row[0],
        typeof row[column] === "string" ? expect.stringContaining(row[column]) : row[column],
      ]),
    );
  expect(await outcomes(course, "repos", "--as-of", "due", ...QUICK)).toEqual(expected(2));
  expect(
    await outcomes(course, "repos", "--as-of", "now", "--results", "results", ...QUICK),
  ).toEqual(expected(3));

  await gradeCommand(["extend", "results", "rebased late", "2d"], course);
  expect(await outcomes(course, "report", "results")).toEqual({
    ...expected(3),
    "rebased late": 10,
  });
});

test("a plain clone's placeholders give no grade either", async () => {
  const course = folderWith({
    ...COURSE,
    "class/ann/hi.ts": POINTER,
    "class/bo/hi.ts": STARTER,
    "class/bo/.gitmodules": '[submodule "work"]\n\tpath = work\n',
  });
  mkdirSync(join(course, "class/bo/work"));
  expect(await outcomes(course, "class", ...QUICK)).toEqual({
    ann: expect.stringContaining("LFS"),
    bo: expect.stringContaining("submodule"),
  });
});
