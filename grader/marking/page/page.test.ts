import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { beforeEach, describe, expect, test } from "vitest";
import { pageOpener } from "../../testing/browser.js";
import { gradeCommand } from "../../testing/cli.js";
import {
  ANN,
  gradedClass,
  MARKUP,
  press,
  reported,
  saved,
  sees,
  startMarking,
  write,
} from "../../testing/marking.js";
import { needs } from "../../testing/needs.js";

const openPage = pageOpener();

async function open(address: string): Promise<Page> {
  const page = await openPage(address);
  await page.locator(".source").waitFor();
  return page;
}

describe("the marking page", () => {
  beforeEach(() => void needs("chromium"));

  test("marks by keyboard, and an item's change reaches everyone who has it", async () => {
    const course = await gradedClass();
    const page = await open((await startMarking(course, "tess")).address);
    await write(page, "jjJc", "Needless variable ❤️");
    await press(page, "{Enter}1iToo long{Tab}-0,5{Enter}n");
    await sees(page, "Capital letters matter");
    await press(page, "f");
    await sees(page, "A fix that passes");
    await press(page, "fd");
    await sees(page, "The whole dialogue");
    await press(page, "{Escape}12np4{Enter}i{Shift+Tab}");
    await page.getByLabel("Points of Poor names").fill("-3");
    await press(page, "{Enter}");
    await saved(page);

    await page.reload();
    await sees(page, "3 of 3 marked");
    expect(await page.locator("h2").textContent()).toBe("cy<b>");
    const { ann, bo, "cy<b>": cy } = await reported(course);
    expect([ann.total, bo.parts[1].score, cy.parts[1].score]).toEqual([11.5, 1, 4]);
    expect(ann.remarks).toEqual([
      { text: "Needless variable ❤️", file: "hi.ts", line: 3, endLine: 4 },
    ]);

    await gradeCommand(["report", "results", "--each", "pages"], course);
    const theirs = readFileSync(join(course, "pages/ann.html"), "utf8");
    for (const text of ["Needless variable ❤️", "Poor names", "−3", "Too long", "Total 11.5 / 15"])
      expect(theirs).toContain(text);
    writeFileSync(join(course, "sheet.csv"), "Student,ID,SIS Login ID,Greeting (7)\nAnn,1,ann,\n");
    const filled = await gradeCommand(
      ["report", "results", "-f", "canvas", "--gradebook", "sheet.csv"],
      course,
    );
    expect(filled.stdout).toContain("ann,11.5");

    await press(page, "uuU");
    await saved(page);
    const after = await reported(course);
    expect([after.ann.total, after["cy<b>"].parts[1].score]).toEqual([12.5, 4]);
  });

  test("loses nothing when the server is killed in the middle of a save", async () => {
    const course = await gradedClass();
    const first = await startMarking(course, "tess");
    const page = await open(first.address);
    await press(page, "1");
    await saved(page);
    first.server.kill("SIGSTOP");
    await write(page, "c", "Typed as it died");
    await press(page, "{Enter}");
    await sees(page, "Saving…");
    await first.kill();
    await sees(page, "1 change not saved");
    await sees(page, "Typed as it died");
    await write(page, "2o", "Never finished");
    expect((await reported(course)).ann).toMatchObject({ total: 13 });

    await page.goto((await startMarking(course, "tess")).address);
    await sees(page, "1 of 3 marked");
    await saved(page);
    const { total, remarks } = (await reported(course)).ann;
    expect([total, remarks?.map(({ text }) => text)]).toEqual([
      12,
      ["Typed as it died", "Never finished"],
    ]);
  });

  test("has a comment once, where the server stopped in the middle of it and a new tab was opened", async () => {
    const course = await gradedClass();
    const first = await startMarking(course, "tess");
    const old = await open(first.address);
    await write(old, "o", "Half of it");
    await first.kill();
    const page = await old.context().newPage();
    await page.goto((await startMarking(course, "tess")).address);
    await sees(page, "Half of it");
    await saved(page);
    expect((await reported(course)).ann.remarks).toEqual([{ text: "Half of it" }]);

    await press(old, ", and more{Enter}");
    await sees(page, "Half of it, and more");
    await old.close();
    await page.reload();
    await sees(page, "Half of it, and more");
    await saved(page);
    expect((await reported(course)).ann.remarks).toEqual([{ text: "Half of it, and more" }]);
  });

  test("says which way a part counts, and a marker or a corrected first item turns it round", async () => {
    const course = await gradedClass();
    const spec = join(course, "specs/hi/assignment.yaml");
    writeFileSync(spec, readFileSync(spec, "utf8").replace(/ +items:.*\n/, ""));
    await gradeCommand(["class", "--results", "results", "--quick"], course);
    const page = await open((await startMarking(course, "tess")).address);
    const scores = async () => {
      await saved(page);
      return Object.values(await reported(course)).map(({ parts }) => parts[1].score);
    };
    await sees(page, "Counts down from 5.");
    await press(page, "iPoor names{Tab}2{Enter}n0np1{Enter}");
    await sees(page, "Counts up from 0.");
    expect(await scores()).toEqual([2, 0, 1]);

    await press(page, "i");
    await page.getByLabel("Points of Poor names").fill("-2");
    await press(page, "{Enter}");
    await sees(page, "Counts down from 5.");
    expect(await scores()).toEqual([3, 5, 1]);

    await page.getByRole("button", { name: "Count up from 0" }).click();
    await sees(page, "Counts up from 0, but no item gives points.");
    await press(page, "y{Enter}");
    await sees(page, "There is nothing to settle here.");
    expect(await scores()).toEqual([0, 0, 1]);
    await press(page, "u");
    expect(await scores()).toEqual([3, 5, 1]);
  });

  test("flags a mark in the sheet after a resubmission, until it is confirmed", async () => {
    const course = await gradedClass();
    writeFileSync(
      join(course, "results/hi/marks.csv"),
      "student,style,override,reason,comment\nann,4,,,\n",
    );
    writeFileSync(join(course, "results/hi/marks (1).csv"), "");
    writeFileSync(join(course, "class/ann/hi.ts"), `// New\n${ANN}`);
    await gradeCommand(["class", "--results", "results", "--quick"], course);
    const page = await open((await startMarking(course, "tess")).address);
    await sees(page, "marks (1).csv is not read");
    await page.locator(".students .name", { hasText: "ann" }).click();
    await sees(page, "The work has changed since it was marked");
    await press(page, "y{Enter}");
    await sees(page, "1 of 3 marked");
    await saved(page);
    const { total, parts } = (await reported(course)).ann;
    expect([total, parts[1].markedEarlier]).toEqual([14, undefined]);
  });

  test("keeps what is half typed through a reload, a second tab and a regrade", async () => {
    const course = await gradedClass();
    const { address } = await startMarking(course, "tess");
    const page = await open(address);
    await press(page, "p4");
    await page.reload();
    await sees(page, "Total 14 / 15");

    await page.getByRole("button", { name: "No comments" }).click();
    await write(page, " c", "First half");
    const second = await page.context().newPage();
    await second.goto(page.url());
    await sees(second, "Total 13 / 15");
    rmSync(join(course, "results/hi/bo.json"));
    await sees(page, "1 of 2 marked");
    await press(page, ", and second{Enter}");
    await saved(page);
    expect((await reported(course)).ann).toMatchObject({
      total: 13,
      remarks: [{ text: "First half, and second" }],
    });
  });

  test("keeps an open comment through a reload while points are typed beside it", async () => {
    const course = await gradedClass();
    const page = await open((await startMarking(course, "tess")).address);
    await write(page, "o", "Left open");
    await page.getByLabel(/^Points for/).fill("4");
    await press(page, "{Enter}");
    await page.reload();
    await sees(page, "Total 14 / 15");
    await saved(page);
    expect((await reported(course)).ann.remarks).toEqual([{ text: "Left open" }]);
  });

  test("shows both marks where two markers disagree, until one settles it", async () => {
    const course = await gradedClass();
    const servers = await Promise.all(["tess", "Uma"].map((name) => startMarking(course, name)));
    const [tess, uma] = await Promise.all(servers.map(({ address }) => open(address)));
    await Promise.all([press(tess, "1cFrom Tess{Enter}"), press(uma, "p4{Enter}cFrom Uma{Enter}")]);
    for (const page of [tess, uma])
      for (const text of ["3 / 5 from tess", "4 / 5 from uma", "From Tess", "From Uma"])
        await sees(page, text);
    expect((await reported(course)).ann).toMatchObject({ total: null, manualPending: 5 });
    await gradeCommand(["report", "results", "--each", "pages"], course);
    expect(readFileSync(join(course, "pages/ann.html"), "utf8")).not.toMatch(/from (tess|uma)/);

    await uma.getByLabel("Keep the mark from tess").press("Enter");
    await sees(tess, "Total 13 / 15");
    writeFileSync(
      join(course, "results/hi/marks.csv"),
      "student,style,override,reason,comment\nann,1,,,\n",
    );
    await sees(tess, "1 / 5 from marks.csv");
    await press(tess, "y{Tab}{Enter}");
    await sees(uma, "Total 11 / 15");

    await press(tess, "wtess, uma{Enter}");
    await uma.getByLabel("Only my share").waitFor();
    const shares = await Promise.all(
      [tess, uma].map((page) => page.locator(".students .name").allTextContents()),
    );
    expect(shares).toEqual([["ann", "bo"], ["cy<b>"]]);
  });

  test("keeps marks through a regrade and a copy, and comments follow their lines or are flagged", async () => {
    const [course, other] = [await gradedClass(), await gradedClass()];
    const page = await open((await startMarking(other, "tess")).address);
    await press(page, "jjcMoves{Enter}jcGoes{Enter}2");
    await saved(page);
    cpSync(join(other, "results/hi/marks"), join(course, "results/hi/marks"), { recursive: true });
    writeFileSync(
      join(course, "class/ann/hi.ts"),
      `// New\n\n${ANN.replace("log(text)", "log(text + '')")}`,
    );
    await gradeCommand(["class", "--results", "results", "--quick"], course);
    expect((await reported(course)).ann).toMatchObject({
      total: 14,
      parts: [{}, { markedEarlier: true }],
      remarks: [
        { text: "Moves", line: 5 },
        { text: "Goes", formerLines: ["  console.log(text);"] },
      ],
    });

    const again = await open((await startMarking(course, "tess")).address);
    await sees(again, "On lines that have since changed");
    await press(again, "y{Enter}");
    await sees(again, "1 of 3 marked");
  });

  test("keeps markup as text, hides names, and fetches nothing from elsewhere", async () => {
    const course = await gradedClass();
    const { address } = await startMarking(course, "<i>tess");
    const page = await open(address);
    const asked: string[] = [];
    page.on("request", (request) => asked.push(request.url()));
    await page.reload();
    await sees(page, "By Ann");
    await press(page, "a");
    expect(
      `${await page.locator(".marking").innerText()} ${await page.title()} ${page.url()}`,
    ).not.toMatch(/\b(ann|bo|cy)\b/i);

    await press(page, "a/cy{Enter}");
    await page.locator(".flagged").waitFor();
    for (const key of "ci") {
      await write(page, key, MARKUP);
      await press(page, "{Enter}");
    }
    await press(page, "d");
    expect((await page.locator(".marking").innerText()).split(MARKUP).length).toBeGreaterThan(5);
    expect(await page.locator("img, i, b:not(.badge)").count()).toBe(0);
    expect(asked.filter((url) => !url.startsWith(address))).toEqual([]);
  });

  test("shows a similar pair side by side", async () => {
    const course = await gradedClass();
    const long = ANN.replace(
      "  console",
      "  for (let i = 0; i < name.length; i++) if (name[i] === ' ') return name.slice(i + 1).repeat(2);\n  console",
    );
    writeFileSync(join(course, "class/ann/hi.ts"), long);
    writeFileSync(join(course, "class/bo/hi.ts"), long.replaceAll("name", "who"));
    await gradeCommand(["class", "--results", "results", "--quick"], course);
    const page = await open((await startMarking(course, "tess")).address);
    await press(page, "g");
    for (const [name, word] of [
      ["ann", "name.length"],
      ["bo", "who.length"],
    ])
      await page
        .getByRole("region", { name, exact: true })
        .locator(".flagged", { hasText: word })
        .waitFor();
    expect(await page.locator(".pairs > ol > li").count()).toBe(1);
  });
});
