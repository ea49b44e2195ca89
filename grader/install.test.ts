/** The packages that we make, installed outside the checkout as their users would. */

import {
  chmodSync,
  cpSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { writeWithFolders } from "./support/system/files.js";
import {
  builtFile,
  packageFolder,
  packageRoot,
  packageVersion,
} from "./support/system/installation.js";
import { BIN, gradeCommand } from "./testing/cli.js";
import { blockUnder } from "./testing/docs.js";
import { folderWith, under } from "./testing/folders.js";
import { needs } from "./testing/needs.js";
import { DECOY_SAYS, userOfMockRegistry } from "./testing/registry.js";
import { HALF_RIGHT, RIGHT, SMALL_COURSE } from "./testing/small-course.js";
import { filesIn } from "./testing/work.js";

const QUIETLY = "--no-audit --no-fund --prefer-offline";
const isRoot = process.getuid?.() === 0;

interface Packed {
  filename: string;
  paths: string[];
  content: Uint8Array;
}

let packed: Promise<Packed> | undefined;

/** Packed once, for all the tests here. */
function ourPackage(): Promise<Packed> {
  const pack = async (): Promise<Packed> => {
    const folder = folderWith();
    const options = ["--json", "--ignore-scripts", "--pack-destination", folder];
    const { stdout } = await execa("npm", ["pack", ...options], { cwd: packageRoot });
    // A list before npm 12, and a map by name since.
    const listed = JSON.parse(stdout);
    const { filename, files } = listed[0] ?? listed.grade;
    const paths = files.map(({ path }: { path: string }) => path);
    return { filename, paths, content: readFileSync(join(folder, filename)) };
  };
  packed ??= pack();
  return packed;
}

test("npm update swaps a plain global install for the registry's package, but not the documented one", async () => {
  const { filename, content } = await ourPackage();
  const { shell, askedForOurs } = await userOfMockRegistry({ [filename]: content });
  const version = async () => (await shell("grade --version")).stdout;
  const doctor = async () => (await shell("grade doctor || true")).stdout;

  await shell(`npm install -g ./${filename}`);
  expect(await doctor()).toMatch(/! The install[\s\S]* ~\/.grade\/node_modules\/grade$/);
  await shell("npm update -g");
  expect(await version()).toBe(DECOY_SAYS);
  const askedByControl = askedForOurs();
  expect(askedByControl).toContain("/grade.tgz");

  await shell(blockUnder("docs/install.md", "From a package file"));
  await shell("npm update -g; npm update -g grade; npm update --prefix ~/.grade");
  expect(await version()).toBe(packageVersion());
  // The registry's node-pty is empty, and the doctor must outlive that.
  expect(await doctor()).toMatch(/✗ Terminals[\s\S]*✓ The install/);
  const started = await shell(
    "grade start wordle; cd wordle; npm update; npm exec --yes -- grade -V",
  );
  expect(started.stdout).toContain("\n  grade play . ");
  expect(started.stdout.split("\n").at(-1)).toBe(packageVersion());
  expect(askedForOurs()).toEqual(askedByControl);
});

test("a course's package, installed as the bundle says, survives npm update and can be renewed", async () => {
  const { shell, askedForOurs } = await userOfMockRegistry(under("cs1", SMALL_COURSE));
  const bundle = `node "${BIN}" bundle students --course cs1 -o cs1.tgz`;
  const install = (await shell(bundle)).stdout.match(/(?<=^ {2})npm .*/gm)?.join("\n");
  expect(`${install}\n`).toBe(blockUnder("docs/students.md", "Install it"));

  await shell(`${install}; npm update -g`);
  expect((await shell("grade list")).stdout).toContain("Greeting");
  await shell(
    `cp -R cs1/specs/hi cs1/specs/bye; cp -R cs1/fixtures/hi cs1/fixtures/bye; ${bundle}`,
  );
  expect((await shell(`${install}; grade list`)).stdout).toContain("bye");
  expect(askedForOurs()).toEqual([]);
});

test("the packed package works for an ordinary user who cannot write to it, as a command and as a library", async () => {
  const { filename, paths, content } = await ourPackage();
  expect(
    paths.filter((path) => /^(grader|submissions|bench|scripts)\/|\.cache$/.test(path)),
  ).toEqual([]);
  const home = folderWith({
    [filename]: content,
    ...under("course", SMALL_COURSE),
    "class/ann/hi.ts": RIGHT,
    "class/bo/hi.ts": HALF_RIGHT,
    ...under("submissions/alice", filesIn("submissions/alice")),
    "package.json": '{ "type": "module" }',
  });

  const install = blockUnder("docs/api.md", "Grading from code").trim();
  await execa("sh", ["-c", `${install} ${QUIETLY}`], { cwd: home });

  chmodSync(home, 0o777);
  const user = { cwd: home, reject: false, ...(isRoot && { uid: 65534, gid: 65534 }) };
  const grade = (...args: string[]) =>
    execa(process.execPath, ["node_modules/.bin/grade", ...args], user);
  expect((await grade("start", "hangman")).exitCode).toBe(0);
  expect((await grade("hangman")).stdout).toContain("A good place to start");
  expect((await grade("class", "--course", "course")).stdout).toMatch(/ann +10 \/ 10\nbo +5 \/ 10/);

  const example = blockUnder("docs/api.md", "Grade a submission");
  for (const name of ["example.ts", "example.js"]) writeFileSync(join(home, name), example);
  expect((await execa(process.execPath, ["example.js"], user)).stdout).toContain("80 / 80");
  const strictly = [
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--types",
    "node",
    "example.ts",
  ];
  expect(
    (
      await execa(
        process.execPath,
        [join(packageFolder("typescript"), "bin/tsc"), ...strictly],
        user,
      )
    ).stdout,
  ).toBe("");
});

test("Gradescope's setup.sh installs the Python that the assignment asks for", async () => {
  const rubric = `${SMALL_COURSE["specs/hi/assignment.yaml"]}python: "3.99"`;
  const course = folderWith({ ...SMALL_COURSE, "specs/hi/assignment.yaml": rubric });
  await gradeCommand(["bundle", "gradescope"], course);
  const root = folderWith(under("source", unzipSync(readFileSync(join(course, "autograder.zip")))));
  // Stand-ins for a system whose own archive lacks that version.
  const tools = {
    "apt-get": `case "$*" in *python3.99) [ -f ${root}/added ] && cp ${root}/npm ${root}/python3.99 ;; esac`,
    "add-apt-repository": `touch ${root}/added`,
    npm: "",
  };
  for (const [name, body] of Object.entries(tools))
    writeFileSync(join(root, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  await execa("bash", ["source/setup.sh"], {
    cwd: root,
    env: { PATH: `${root}:${process.env.PATH}` },
  });
  expect(readFileSync(join(root, "python-path"), "utf8")).toBe(`${root}/python3.99\n`);
});

test("Gradescope's setup.sh says what an image with no package manager lacks", async () => {
  const root = folderWith({ "source/setup.sh": readFileSync(builtFile("setup.sh")) });
  symlinkSync(needs("dirname"), join(root, "dirname"));
  const { exitCode, stderr } = await execa(needs("bash"), ["source/setup.sh"], {
    cwd: root,
    env: { PATH: root },
    reject: false,
  });
  expect([exitCode, stderr]).toEqual([
    1,
    expect.stringMatching(/neither apt-get nor dnf.*python3$/),
  ]);
});

/** Builds the bundle's image. Gives its folder, and what grades a submission in it. */
async function gradescopeImage() {
  // Without it, `setup.sh` would install it on this machine.
  needs("python3");
  const course = folderWith(SMALL_COURSE);
  await gradeCommand(["bundle", "gradescope"], course);
  const root = folderWith(under("source", unzipSync(readFileSync(join(course, "autograder.zip")))));
  chmodSync(root, 0o755);
  cpSync(join(root, "source/run_autograder"), join(root, "run_autograder"));
  await execa("bash", ["source/setup.sh"], {
    cwd: root,
    env: { npm_config_prefer_offline: "true" },
  });

  const run = async (source?: string, handedIn = "2026-03-01T12:00:00-05:00") => {
    rmSync(join(root, "submission"), { recursive: true, force: true });
    mkdirSync(join(root, "submission"));
    if (source) writeWithFolders(join(root, "submission/hi.ts"), source);
    writeFileSync(
      join(root, "submission_metadata.json"),
      JSON.stringify({
        created_at: handedIn,
        assignment: { due_date: "2026-03-02T00:00:00-05:00" },
        users: [{ name: "Sam" }],
      }),
    );
    await execa("bash", [join(root, "run_autograder")]);
    return JSON.parse(readFileSync(join(root, "results/results.json"), "utf8"));
  };
  return { root, run };
}

test("the Gradescope bundle always leaves a results.json", async () => {
  const { root, run } = await gradescopeImage();
  expect(await run(RIGHT)).toMatchObject({
    score: 10,
    output_format: "text",
    tests: [{ number: "1", score: 10, max_score: 10, status: "passed" }],
  });
  expect(await run(HALF_RIGHT, "2026-03-02T01:00:00-05:00")).toMatchObject({
    score: 4.5,
    tests: [{ status: "failed" }, { name: "Late", score: -0.5 }],
  });
  expect(await run()).toMatchObject({
    score: 0,
    output: expect.stringContaining("No work was found"),
  });

  rmSync(join(root, "grader"), { recursive: true });
  expect(await run(RIGHT)).toMatchObject({
    output: expect.stringContaining("no fault of your work"),
    extra_data: { graderError: true },
  });
});

test("the Gradescope bundle keeps programs from the course", async ({ skip }) => {
  // Only root can run programs as another user, as Gradescope's root does.
  skip(!isRoot, "needs root");
  const { root, run } = await gradescopeImage();
  const fixture = `${root}/source/course/fixtures/hi/main.yaml`;
  const snoop = `function greet() { console.log(require("fs").readFileSync("${fixture}", "utf8")); }`;
  expect((await run(snoop)).output).toContain("EACCES");
});
