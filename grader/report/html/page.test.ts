import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { pageOpener } from "../../testing/browser.js";
import { gradeCommand } from "../../testing/cli.js";
import { folderWith } from "../../testing/folders.js";
import { MARKUP } from "../../testing/marking.js";
import { HALF_RIGHT, RIGHT, SMALL_COURSE } from "../../testing/small-course.js";

const openPage = pageOpener();

async function gradedClass(): Promise<string> {
  const course = folderWith({
    ...SMALL_COURSE,
    "class/ann/hi.ts": `${RIGHT} // ann's own`,
    "class/bo/hi.ts": HALF_RIGHT,
    "class/<b>cy/hi.ts": `function greet(name: string) {\n  console.log("${MARKUP}" + name);\n}`,
  });
  await gradeCommand(["class", "--results", "results"], course);
  return course;
}

test("no format shows what a hidden case holds, unless asked, and a student's page holds only their own work", async () => {
  const course = await gradedClass();
  expect(readFileSync(join(course, "results/hi/bo.json"), "utf8")).toContain("CANARY");
  const outputs = [
    ...["terminal", "json", "csv", "html"].map((format) => [
      "report",
      "results",
      "--verbose",
      "-f",
      format,
    ]),
    ["class/bo", "-f", "gradescope"],
  ];
  for (const args of outputs) {
    const { stdout } = await gradeCommand(args, course);
    expect(stdout).toContain(args.includes("csv") ? "bo" : "Use the argument.");
    expect(stdout).not.toContain("CANARY");
  }
  expect(
    (await gradeCommand(["report", "results", "-f", "html", "--show-hidden"], course)).stdout,
  ).toContain("CANARY");

  await gradeCommand(["report", "results", "--each", "pages"], course);
  const pages = readdirSync(join(course, "pages")).map((name) =>
    readFileSync(join(course, "pages", name), "utf8"),
  );
  expect(pages.map((page) => [page.includes("s own"), page.includes("CANARY")])).toEqual([
    [true, false],
    [false, false],
    [false, false],
  ]);
});

test("a sheet's comment reaches the student as it was written", async () => {
  const course = await gradedClass();
  const comment = "Bien\u00a0! ❤️\r\nSee me.";
  writeFileSync(
    join(course, "results/hi/marks.csv"),
    `student,style,override,reason,comment\r\nann,,,,"${comment}\x1b"\r\n`,
  );
  await gradeCommand(["report", "results", "--each", "pages"], course);
  expect(readFileSync(join(course, "pages/ann.html"), "utf8")).toContain(
    `${comment.replace("\r", "")}‹U+001B›`,
  );
  expect((await gradeCommand(["report", "results", "--verbose"], course)).stdout).toContain(
    "Bien\u00a0! ❤️\n  See me.‹U+001B›",
  );
});

test("the class page keeps its view in the address, and text as text", async () => {
  const course = await gradedClass();
  await gradeCommand(["report", "results", "-f", "html", "-o", "class.html"], course);
  const page = await openPage(pathToFileURL(join(course, "class.html")).href);
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  const names = page.locator(".sortable tbody a");

  const sorter = page.getByRole("button", { name: "Automatic" });
  await sorter.press("Enter");
  await sorter.press("Space");
  await page.reload();
  expect(await names.allTextContents()).toEqual(["ann", "bo", "<b>cy"]);

  await names.last().press("Enter");
  await page.getByRole("link", { name: "hi.ts:2" }).press("Enter");
  expect(await page.locator(".flagged:focus").textContent()).toContain(MARKUP);
  expect([await page.title(), new URL(page.url()).hash]).toEqual([
    "<b>cy · Greeting",
    expect.stringContaining("student=%3Cb%3Ecy"),
  ]);
  expect(await page.locator("img, b:not(.badge)").count()).toBe(0);
  await page.getByRole("link", { name: "Previous" }).press("Enter");
  await page.getByRole("heading", { name: /^bo/ }).waitFor();

  await page.getByRole("link", { name: "All students" }).press("Enter");
  await page.getByLabel("Find a student").fill("AN");
  expect(await names.allTextContents()).toEqual(["ann"]);

  await page.setViewportSize({ width: 360, height: 300 });
  await page.getByText("Pass rates by check").click();
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  await page.locator(".mistake summary").last().click();
  await page.locator(".mistake[open] a").focus();
  const top = await page.evaluate("scrollY");
  await page.keyboard.press("Enter");
  await page.locator("article").waitFor();
  await page.goBack();
  await page.locator(".mistake[open] a:focus").waitFor();
  expect(await page.evaluate("scrollY")).toBe(top);

  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);
  expect(requests).toHaveLength(1);
});
