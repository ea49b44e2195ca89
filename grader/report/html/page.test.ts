import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { BROWSERS, pageOpener } from "../../testing/browser.js";
import { gradeCommand } from "../../testing/cli.js";
import { gradedClass as graded, MARKUP, sees } from "../../testing/marking.js";
import { reload } from "../../testing/page-actions.js";
import { HALF_RIGHT, RIGHT, SMALL_COURSE } from "../../testing/small-course.js";

const openPage = pageOpener();

const FILES = {
  ...SMALL_COURSE,
  "class/ann/hi.ts": `${RIGHT} // ann's own`,
  "class/bo/hi.ts": HALF_RIGHT,
  "class/<b>cy/hi.ts": `function greet(name: string) {\n  console.log("${MARKUP}" + name);\n}`,
};
const gradedClass = () => graded(FILES);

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

test("--each removes the page of a result that is gone, and no file of anyone else's", async () => {
  const course = await gradedClass();
  const pages = () => readdirSync(join(course, "pages")).sort();
  await gradeCommand(["report", "results", "--each", "pages"], course);
  writeFileSync(join(course, "pages/kept.html"), readFileSync(join(course, "pages/bo.html")));
  for (const name of readdirSync(join(course, "results/hi")).filter((each) =>
    /^b.*json$/.test(each),
  ))
    rmSync(join(course, "results/hi", name));
  const { stdout } = await gradeCommand(["report", "results", "--each", "pages"], course);
  expect([pages(), stdout]).toEqual([
    ["ann.html", "kept.html"],
    expect.stringContaining("Removed bo.html"),
  ]);
});

const TERM = {
  ...SMALL_COURSE,
  "specs/yo/assignment.yaml":
    "version: 1\ntitle: Later\nfiles: [yo]\nparts: [{ id: main, points: 10 }]\n",
  "fixtures/yo/main.yaml": SMALL_COURSE["fixtures/hi/main.yaml"],
  "class/Ana Adams/hi.ts": RIGHT.replace("Hi", "hi"),
  "class/Bo Lin/hi.ts": RIGHT,
  "class/Bo Lin/yo.ts": RIGHT,
  "class/Cy O'Brien/hi.ts": RIGHT.replace("Hi", "HI").replaceAll("name", "who"),
};

describe.each(BROWSERS)("in %s, from a file", (browser) => {
  const open = pageOpener(browser);
  const pageOf = async (command: string) => {
    const course = await graded(TERM);
    const marks = "student,style,override,reason,comment\nAna Adams,5,,,\nBo Lin,1,,,\n";
    writeFileSync(join(course, "results/hi/marks.csv"), marks);
    await gradeCommand([command, "results", "-f", "html", "-o", "page.html"], course);
    return open(pathToFileURL(join(course, "page.html")).href);
  };

  test("the class page sorts, searches, and walks through a mistake's students", async () => {
    const page = await pageOf("report");
    const names = () => page.locator(".sortable").first().locator("tbody a").allTextContents();
    const total = page.getByRole("button", { name: "Total" }).first();
    await total.click();
    expect(await names()).toEqual(["Ana Adams", "Bo Lin", "Cy O'Brien"]);
    await total.click();
    expect(await names()).toEqual(["Bo Lin", "Ana Adams", "Cy O'Brien"]);
    for (const sought of ["o’brien", "obrien", "Adams, Ana", "adams ana"]) {
      await page.getByLabel("Find a student").last().fill(sought);
      await sees(page, "0 of 1 student · 1 under Greeting");
    }

    await page.setViewportSize({ width: 800, height: 300 });
    await page.getByText("the capitals differ").click();
    await page.locator(".mistake").getByText("who").scrollIntoViewIfNeeded();
    await page.locator(".mistake a").first().focus();
    const top = await page.evaluate("scrollY");
    await page.keyboard.press("Enter");
    const next = page.locator(".steps").getByText("Next");
    const place = await next.boundingBox();
    await next.click();
    await sees(page, "2 of 2 with greet: the capitals differ");
    expect([await page.title(), await next.boundingBox()]).toEqual([
      "Cy O'Brien · Greeting",
      place,
    ]);
    await reload(page);
    await page.evaluate("history.go(-2)");
    await page.locator(".mistake[open] a").first().waitFor();
    expect(await page.evaluate("scrollY")).toBeCloseTo(top, -1);
  });

  test("the term's page counts, filters, links, and fits a phone", async () => {
    const page = await pageOf("term");
    await sees(page, "3 students · 2 falling behind");
    await sees(page, "5 to mark");
    await page.setViewportSize({ width: 500, height: 600 });
    expect(
      await page.locator(".scrolls").evaluate((all) => all.scrollWidth - all.clientWidth),
    ).toBe(0);
    const names = page.locator("tbody a");
    await page.getByLabel("Find a student").fill("lin");
    expect(await names.allTextContents()).toEqual(["Bo Lin"]);
    await page.getByLabel("Find a student").fill("behind");
    await page.getByRole("button", { name: "So far" }).click();
    expect(await names.allTextContents()).toEqual(["Cy O'Brien", "Ana Adams"]);
    await names.first().click();
    await sees(page, "Capital letters matter");
  });
});
