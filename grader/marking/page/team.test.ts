import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeWithFolders } from "../../support/system/files.js";
import { pageOpener } from "../../testing/browser.js";
import { gradeCommand } from "../../testing/cli.js";
import {
  ANN,
  click,
  gradedClass,
  press,
  reported,
  saved,
  sees,
  startMarking,
  write,
} from "../../testing/marking.js";

const openPage = pageOpener();

async function open(course: string, marker = "tess") {
  const page = await openPage((await startMarking(course, marker)).address);
  await page.locator(".source").waitFor();
  return page;
}

const copyMarks = (from: string, to: string) =>
  cpSync(join(from, "results/hi/marks"), join(to, "results/hi/marks"), { recursive: true });

test("it says nothing of work that has not loaded", async () => {
  const page = await open(await gradedClass());
  await page.route("**/work?*", (route) => route.abort());
  await page.reload();
  await sees(page, "This could not be loaded.");
  await press(page, "dc");
  await sees(page, "This work has not loaded yet.");
  expect(await page.locator("textarea").count()).toBe(0);
  await page.unroute("**/work?*");
  await page.locator(".source").waitFor();
});

test("an open comment takes the keys, Escape cancels, and Undo waits", async () => {
  const course = await gradedClass();
  const page = await open(course);
  await press(page, "1ncSee");
  await page.locator(".student-top h2").click();
  await press(page, " n0");
  await click(page, "Undo");
  await sees(page, "Save or cancel the open comment first.");
  await press(
    page,
    "{Enter}oDropped{Escape}p3{Escape}iDropped{Escape}ose{ArrowDown}{Enter}!{Enter}",
  );
  await saved(page);
  const { ann, bo } = await reported(course);
  expect([ann.total, bo.total, bo.remarks?.map(({ text }) => text)]).toEqual([
    13,
    null,
    ["See n0", "See n0!"],
  ]);
  expect(await page.getByText("Dropped").count()).toBe(0);
});

test("a capital applies an item past the ninth, and a mark that is out of range is none", async () => {
  const course = await gradedClass();
  writeFileSync(
    join(course, "results/hi/marks.csv"),
    "student,style,override,reason,comment\nann,25,,,\n",
  );
  const page = await open(course);
  await sees(page, "0 of 3 marked");
  await press(page, "i");
  for (let number = 3; number <= 10; number++) {
    await page.keyboard.insertText(`Item ${number}`);
    await click(page, /^Add$/);
  }
  await press(page, "{Escape}{Shift+A}");
  await page.getByRole("button", { name: "Item 10", pressed: true }).waitFor();
});

test("two copies make one item, and what they disagree on is settled where it shows", async () => {
  const [course, copy] = [await gradedClass(), await gradedClass()];
  const [tess, uma] = [await open(course), await open(copy, "uma")];
  await press(tess, "iToo long{Enter}wtess uma{Enter}");
  await press(uma, "niToo long{Tab}-2{Enter}wuma, tess, raj{Enter}");
  await Promise.all([tess, uma].map(saved));
  copyMarks(copy, course);
  await sees(tess, /shared out by both (tess and uma|uma and tess)/);
  expect(await tess.locator(".items button", { hasText: "Too long" }).count()).toBe(1);
  await click(tess, "Keep uma's: Too long");
  await sees(tess, "Total 13 / 15");
  await click(tess, "Choose one");
  await click(tess, "Keep tess's: tess and uma");
  await sees(tess, "In tess's share");

  await press(tess, "wraj{Enter}w");
  for (const text of ["raj has marked 0, and has 1 to go", "uma has marked 1", "tess has marked 1"])
    await sees(tess, text);
});

test("undoing a mark that another has settled says so, and changes nothing", async () => {
  const [course, copy] = [await gradedClass(), await gradedClass()];
  const [tess, uma] = [await open(course), await open(copy, "uma")];
  await Promise.all([press(tess, "1"), press(uma, "2")]);
  await Promise.all([tess, uma].map(saved));
  copyMarks(course, copy);
  await uma.getByLabel("Keep the mark from uma").click();
  await saved(uma);
  copyMarks(copy, course);
  await sees(tess, "Total 14 / 15");
  await press(tess, "u");
  await sees(tess, "Nothing was undone: uma has since replaced a mark for ann.");
});

test("the menu counts, gains an assignment, keeps the focus, and a restart goes on where it was", async () => {
  const course = await gradedClass();
  const page = await open(course);
  await press(page, "a");
  const labels = await page.locator(".students .name").allTextContents();
  writeWithFolders(
    join(course, "specs/yo/assignment.yaml"),
    "version: 1\ntitle: Later\nfiles: [hi]\nparts: [{ id: main, points: 1 }]\n",
  );
  cpSync(join(course, "fixtures/hi"), join(course, "fixtures/yo"), { recursive: true });
  writeWithFolders(join(course, "late/al/hi.ts"), ANN);
  for (const id of ["hi", "yo"])
    await gradeCommand(["late/al", "-a", id, "--results", "results", "--quick"], course);
  const menu = page.getByLabel("Assignment");
  await expect
    .poll(() => menu.locator("option").allTextContents(), { timeout: 40_000 })
    .toEqual(["Greeting (0 / 4)", "Later (1 / 1)"]);
  expect(await page.locator(".students .name").allTextContents()).toEqual(
    expect.arrayContaining(labels),
  );

  await menu.press("ArrowDown");
  await sees(page, "1 of 1 marked");
  expect(await page.locator("select:focus").count()).toBe(1);
  await write(page, "o", "Thanks, Al");
  await press(page, "{Enter}");
  await sees(page, "Thanks, ▒▒▒");
  await saved(page);
  expect(await (await open(course)).getByLabel("Assignment").inputValue()).toBe("yo");
});
