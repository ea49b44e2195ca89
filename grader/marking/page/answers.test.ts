import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { writeWithFolders } from "../../support/system/files.js";
import { BROWSERS, pageOpener } from "../../testing/browser.js";
import { gradeCommand } from "../../testing/cli.js";
import { click, gradedClass, reported, saved, sees, startMarking } from "../../testing/marking.js";

const program = (word: string, name: string, top = "", factor = 2) =>
  `${top}function twice(n: number) {\n  return n * ${factor};\n}\nfunction greet(${name}: string) {\n  console.log("${word}, " + ${name});\n}\n`;

const COURSE = {
  "specs/hi/assignment.yaml":
    "version: 1\ntitle: Greeting\nfiles: [hi]\nparts: [{ id: greet, points: 30 }, { id: twice, points: 10 }]\n",
  "fixtures/hi/greet.yaml": 'call: greet\ncases: [{ args: [Ada], transcript: "Hello, Ada" }]\n',
  "fixtures/hi/twice.yaml":
    "call: twice\ncases: [{ args: [3], returns: 6 }, { args: [5], returns: 10 }]\n",
  "class/ann/hi.ts": program("Helo", "name", "", 3),
  "class/bo/hi.ts": program("Hallo", "who", "// A greeting\n\n"),
  "class/cy/hi.ts": program("Helo", "person"),
  "class/di/hi.ts": program("Hello", "name"),
};

const totals = async (course: string) =>
  Object.values(await reported(course)).map(({ total }) => total);
const regrade = (course: string, ...more: string[]) =>
  gradeCommand(["class", "--results", "results", ...more], course);
const choose = (page: Page, name: string) => page.locator(".students a", { hasText: name }).click();

async function answer(page: Page, text: string, points: string, ...leftOut: string[]) {
  await click(page, /^Mistakes/);
  await page.getByLabel("One comment").fill(text);
  await page.getByLabel("Points back").fill(points);
  for (const name of leftOut) await page.getByLabel(name, { exact: true }).click();
  await click(page, /^Answer \d/);
  await sees(page, /has answered \d/);
  await click(page, "Close");
  await saved(page);
}

describe.each(BROWSERS)("in %s", (browser) => {
  const openPage = pageOpener(browser);
  const open = async (course: string, marker: string) => {
    const page = await openPage((await startMarking(course, marker)).address);
    await page.locator(".source").waitFor();
    return page;
  };

  test("an answer lands on each student's line, and holds through a regrade and a resubmission", async () => {
    const course = await gradedClass(COURSE);
    const page = await open(course, "tess");
    await answer(page, "Only a <b>typo</b>", "all", "cy");
    expect(await reported(course)).toMatchObject({
      ann: { score: 0, total: 30, remarks: [{ text: "Only a <b>typo</b>", line: 5 }] },
      bo: { score: 10, total: 40, remarks: [{ line: 7 }] },
      cy: { total: 10 },
    });
    await click(page, "Undo");
    await sees(page, "Undid an answer for 3 students.");
    await sees(page, "Total 0 / 40");
    await click(page, "Redo");
    await sees(page, "Total 30 / 40");

    writeWithFolders(join(course, "class/ann/hi.ts"), program("Hello", "name", "", 3));
    writeWithFolders(join(course, "class/bo/hi.ts"), program("Hallo", "who"));
    writeWithFolders(join(course, "class/ed/hi.ts"), program("Hullo", "x"));
    await regrade(course, "--quick");
    expect(await totals(course)).toEqual([30, 40, 10, 40, 10]);
    await sees(page, "2 of 5 marked");
    await sees(page, "The work has changed since. Of those points, 0 count now.");
    await click(page, "Leave this student out");
    await click(page, "Next to mark");
    await sees(page, "with 30 points back. The work has changed since.");
    await click(page, "Keep it");
    await click(page, "Next to mark");
    await sees(page, "tess answered it for others. It would give 30 points back.");
    await click(page, "Give it");
    await sees(page, "5 of 5 marked");
    await saved(page);
    expect(await totals(course)).toEqual([30, 40, 10, 40, 40]);

    await gradeCommand(["report", "results", "--each", "pages"], course);
    await page.goto(pathToFileURL(join(course, "pages/bo.html")).href);
    await sees(page, "Total 40 / 40 · 10 / 40 automatic · 30 given back");
    expect(await page.locator("[data-line='5'] .remark").textContent()).toBe("Only a <b>typo</b>");
    expect(readFileSync(join(course, "pages/cy.html"), "utf8")).not.toContain("typo");
  });

  test("two copies' answers merge, and points that differ wait for a marker", async () => {
    const [course, copy] = [await gradedClass(COURSE), await gradedClass(COURSE)];
    const [tess, uma] = [await open(course, "tess"), await open(copy, "uma")];
    await answer(tess, "Mind the spelling", "20");
    await answer(uma, "A typo", "20", "cy");
    cpSync(join(copy, "results"), join(course, "from-uma"), { recursive: true });
    const merged = await gradeCommand(["merge", "results", "from-uma"], course);
    expect([merged.exitCode, merged.stdout]).toEqual([
      1,
      expect.stringContaining("gives back 20 from tess or 0 from uma"),
    ]);
    expect(await totals(course)).toEqual([20, 30, null, 40]);

    await sees(tess, "A typo");
    await choose(tess, "cy");
    await click(tess, "Keep tess's, with 20 back");
    await sees(tess, "4 of 4 marked");
    await saved(tess);
    expect((await reported(course)).cy).toMatchObject({
      total: 30,
      remarks: [{ text: "Mind the spelling" }],
    });
  });

  test("the mouse alone marks a class", async () => {
    const course = await gradedClass();
    const page = await open(course, "tess");
    const line = (number: number) => page.locator(`[data-line="${number}"] > code`);
    const item = page.getByRole("button", { name: "No comments" });
    const before = await item.boundingBox();
    await click(page, "Poor names");
    expect(await item.boundingBox()).toEqual(before);
    await click(page, "Poor names");
    await sees(page, "0 of 3 marked");
    await item.click();

    await line(2).hover();
    await page.mouse.down();
    await line(4).hover();
    await page.mouse.up();
    await click(page, /^Comment$/);
    await page.getByLabel("Comment").fill("Needless variable");
    await click(page, /^Save/);
    await click(page, "Next to mark");
    await line(3).click();
    await click(page, /^Comment$/);
    await page.locator(".offers").getByText("Needless variable").click();
    await click(page, /^Save/);
    await click(page, "A point less");
    await click(page, "Next student");
    await click(page, "Add or change items");
    await page.getByLabel("New item").fill("Too long");
    await click(page, /^Add$/);
    await click(page, "Close");
    await click(page, "Too long");
    await click(page, "On the whole");
    await page.getByLabel("Comment").fill("Never mind");
    await click(page, "Cancel");
    await sees(page, "3 of 3 marked");
    await saved(page);
    const results = Object.values(await reported(course));
    expect(results.map(({ parts, remarks }) => [parts[1].score, remarks])).toEqual([
      [4, [{ text: "Needless variable", file: "hi.ts", line: 2, endLine: 4 }]],
      [4, [{ text: "Needless variable", file: "hi.ts", line: 3, endLine: 3 }]],
      [4, undefined],
    ]);
  });
});

describe("a group's form", () => {
  const openPage = pageOpener();

  test("takes a new limit that changes nobody's points, since later students are offered it", async () => {
    const page = await openPage((await startMarking(await gradedClass(COURSE), "tess")).address);
    await page.locator(".source").waitFor();
    await answer(page, "A typo", "30");
    await click(page, /^Mistakes/);
    await click(page, "All that it cost");
    await click(page, /^Answer 3 students/);
    await sees(page, "tess has answered 3 students, with all points back");
  });

  test("keeps what is being typed when another marker answers, and knows an answer whose mistake was renamed", async () => {
    const course = await gradedClass(COURSE);
    const servers = await Promise.all(["tess", "uma"].map((name) => startMarking(course, name)));
    const [tess, uma] = await Promise.all(servers.map(({ address }) => openPage(address)));
    for (const page of [tess, uma]) await page.locator(".source").waitFor();
    await click(tess, /^Mistakes/);
    await tess.getByLabel("One comment").fill("Half");
    await answer(uma, "A typo", "10");
    await sees(tess, "uma has answered 3 students, with up to 10 back: A typo");
    await tess.keyboard.type(" of it");
    expect(await tess.getByLabel("One comment").inputValue()).toBe("Half of it");

    const fixture = COURSE["fixtures/hi/greet.yaml"].replaceAll("Ada", "Bea");
    writeWithFolders(join(course, "fixtures/hi/greet.yaml"), fixture);
    await regrade(course);
    expect(await totals(course)).toEqual([10, 20, 20, 40]);
    await click(uma, /^Mistakes/);
    await click(uma, /^3 .*Hello, Bea/);
    await sees(uma, "Has an answer under another title, with 10 back");
    await sees(uma, "Answer 0 students");
  });
});
