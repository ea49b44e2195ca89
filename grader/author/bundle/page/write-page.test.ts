import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { pageOpener } from "../../../testing/browser.js";
import { gradeCommand } from "../../../testing/cli.js";
import { folderWith } from "../../../testing/folders.js";
import { checkProgram } from "../../../testing/page-actions.js";
import { RIGHT, SMALL_COURSE } from "../../../testing/small-course.js";
import { assetsOf } from "../../../testing/student-page.js";

const open = pageOpener();

async function bundle(files, ...args: string[]) {
  const course = folderWith(files);
  const path = join(course, "page.html");
  return { path, ...(await gradeCommand(["bundle", "page", "-o", path, ...args], course)) };
}

test("a page has only the languages with starters, and no hidden case, reference or unreleased work", async () => {
  const { path, stdout } = await bundle({
    ...SMALL_COURSE,
    "reference/hi/hi.ts": `${RIGHT} // CANARY`,
    "specs/hi/notes.md": "CANARY",
    "specs/later/assignment.yaml":
      "version: 1\ntitle: CANARY\nfiles: [b]\nrelease: 2999-01-01\nparts: [{ id: a, points: 1, manual: true }]",
  });
  expect(stdout).toMatch(
    /1 assignment in TypeScript, without the references and 1 hidden case.*Left out: later/s,
  );
  const assets = assetsOf(path);
  expect(Object.keys(assets).join()).not.toMatch(/pyodide|python/);
  expect(assets["course.zip"].toString()).toContain("Hi Ada");
  for (const bytes of [readFileSync(path), ...Object.values(assets)])
    expect(bytes.includes("CANARY")).toBe(false);
  expect(statSync(path).size).toBeLessThan(4e6);
});

test("a language that an assignment has no starter in is refused", async () => {
  const { exitCode, stderr } = await bundle(SMALL_COURSE, "--language", "python");
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("hi has no starter in python")]);
});

test("a suite, a package and a part of Node are told to the instructor, and left in the page", async () => {
  const { path, stdout, stderr } = await bundle({
    "specs/hi/assignment.yaml": `version: 1
title: Hi
files: [hi]
packages: { npm: [left-pad] }
parts:
  - { id: plain, points: 1 }
  - { id: host, points: 2, checks: [{ rule: signature, function: host, params: [], returns: string }] }
  - { id: padded, points: 4 }
  - { id: suite, points: 8 }
`,
    "node_modules/left-pad/package.json": "{}",
    "node_modules/left-pad/index.js": 'module.exports = (text) => " " + text;',
    "fixtures/hi/plain.yaml": "cases: [{ call: one, returns: 1 }]",
    "fixtures/hi/host.yaml": 'cases: [{ call: host, returns: "\\n" }]',
    "fixtures/hi/padded.yaml": 'cases: [{ call: padded, returns: " a" }]',
    "fixtures/hi/suite.yaml": "suite: hi.test.js\nframework: node:test",
    "fixtures/hi/hi.test.js":
      'require("node:test")("one", () => require("node:assert").equal(require("./hi").one(), 1));',
    "reference/hi/hi.js": SOLUTION,
  });
  expect(stdout + stderr).toContain(
    "hi in TypeScript: suite/one, for 8 points. This page has no test framework.",
  );
  expect(stdout).toContain(
    "each case that needs left-pad or os (as the reference does, at hi.js:1)",
  );

  const results = await checkProgram(await open(pathToFileURL(path).href), SOLUTION);
  expect(results).toMatch(/^✓ 1 of 1 point.*14 more points left for your instructor's run/s);
  // The signature earns nothing until a case of its part does, which is not known here.
  expect(results).toMatch(/cannot run os.EOL. hi.ts:3 2 points, in 2 checks/);
  expect(results).toMatch(/cannot run left-pad. hi.ts:4 4 points.*no test framework. 8 points/s);
  expect(results).not.toContain("✗");
});

const SOLUTION = `const os = require("os");
exports.one = () => 1;
function host() { return os.EOL; }
exports.padded = () => require("left-pad")("a");
exports.host = host;`;
