/** Downloads, folders and a crashed process, which a test can follow in Chromium alone. */

import { join } from "node:path";
import { expect, test } from "vitest";
import { pageOpener } from "../testing/browser.js";
import { gradeCommand } from "../testing/cli.js";
import { folderWith } from "../testing/folders.js";
import {
  button,
  checkProgram,
  FULL,
  GAME_COURSE,
  host,
  resultsIn,
  TWICE,
  typeProgram,
} from "../testing/page-actions.js";
import { openFiles, pageMaker } from "../testing/student-page.js";

const bundled = pageMaker(() => GAME_COURSE);
const openAt = pageOpener("chromium");

test("what is downloaded is graded as it is, as one file or as several", async () => {
  const page = await openAt((await bundled()).address);
  const course = folderWith(GAME_COURSE);
  const gradeDownload = async () => {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Download").click(),
    ]);
    const path = join(folderWith(), download.suggestedFilename());
    await download.saveAs(path);
    return [
      download.suggestedFilename(),
      (await gradeCommand([path, "--course", course])).exitCode,
    ];
  };
  await typeProgram(page, TWICE.typescript);
  expect(await gradeDownload()).toEqual(["twice.ts", 0]);

  await typeProgram(page, 'import "./tools";');
  await button(page, "New file").click();
  await page.locator("dialog input").fill("tools");
  await page.keyboard.press("Enter");
  await page.locator('.cm-content[aria-label="tools.ts"]:focus').waitFor();
  expect(await checkProgram(page, TWICE.typescript)).toContain(FULL);
  expect(await gradeDownload()).toEqual(["twice.zip", 0]);
});

test("files that are taken into the editor come whole, under the names that they were graded by", async () => {
  const page = await openAt(`${(await bundled()).address}#assignment=twice&language=python`);
  const adopt = async (files) => {
    await resultsIn(page, () => openFiles(page, files));
    await button(page, "Edit them here").click();
    return page.locator(".files [role=tab]").allInnerTexts();
  };
  expect(await adopt({ "main.py": TWICE.python })).toEqual(["twice.py"]);
  expect(await resultsIn(page, () => button(page, "Check").click())).toContain(FULL);
  const all = { "twice.py": TWICE.python, "draft.py": "", "scores.dat": "1" };
  expect((await adopt(all)).sort()).toEqual(Object.keys(all).sort());
});

test("each save in a watched folder is checked", async () => {
  const { origin } = await host((await bundled()).path);
  const page = await openAt("about:blank");
  // No test can answer the browser's own dialog, so the folder is one in its storage.
  await page.addInitScript(() =>
    Reflect.set(window, "showDirectoryPicker", () => navigator.storage.getDirectory()),
  );
  await page.goto(`${origin}/cs1.html`);
  const save = (text: string) =>
    page.evaluate(async (text) => {
      const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("week1", {
        create: true,
      });
      const file = await (
        await folder.getFileHandle("twice.ts", { create: true })
      ).createWritable();
      await file.write(text);
      await file.close();
    }, text);
  await save(TWICE.typescript.replace("* 2", "+ 2"));
  expect(await resultsIn(page, () => button(page, "Watch a folder").click())).toContain("2 of 6");
  expect(await resultsIn(page, () => save(TWICE.typescript))).toContain(FULL);
});

test("a program that fills the memory takes down only its own process", async () => {
  const page = await openAt((await bundled()).address);
  const hoard =
    "const all = [];\nconst f = (n) => n && all.push(Array(3e7).fill(0.5)) + f(n - 1);\nf(900);";
  expect(await checkProgram(page, hoard, { quick: true })).toMatch(
    /more memory than this browser|still computing/,
  );
  expect(await checkProgram(page, TWICE.typescript)).toContain(FULL);
});
