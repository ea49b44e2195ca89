/** The page as a student uses it. */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { BROWSERS, pageOpener } from "../testing/browser.js";
import { folderWith } from "../testing/folders.js";
import {
  answer,
  button,
  checkProgram,
  editorText,
  FULL,
  GAME_COURSE,
  host,
  MARKUP,
  PATIENT,
  reload,
  resultsIn,
  screenOf,
  TWICE,
  typeProgram,
} from "../testing/page-actions.js";
import { openFiles, pageMaker } from "../testing/student-page.js";

const bundled = pageMaker(() => GAME_COURSE);
describe.each(BROWSERS)("in %s", (browser) => {
  // Firefox tells of what the policy refuses, and of a program's rejections, as errors of the page.
  const openAt = pageOpener(browser, /^Object$|settings blocked .*by-(import|request|socket)/i);
  const open = async (language = "typescript") =>
    openAt(`${(await bundled()).address}#assignment=twice&language=${language}`);

  test("a mistake is told at its line, with its dialogue and its trace, and is then mended", async () => {
    const page = await open();
    expect(await editorText(page)).toBe('import { input } from "./io";\n');
    const results = await checkProgram(page, TWICE.typescript.replace("* 2", "+ 2"));
    expect(results).toContain("2 of 6 points");
    expect(results).toContain("4 more points left for your instructor's run");
    expect(await page.locator(".cm-line.flagged").innerText()).toBe("console.log(n + 2);");
    expect(await page.locator(".flagged").getAttribute("data-note")).toMatch(/^1\. .*\+/);
    for (const name of ["The whole dialogue", "The lines that ran"])
      await page.getByText(name).press("Enter");
    expect(await page.locator(".findings").innerText()).toMatch(/Number: «5».*n = 5/s);

    await page.getByRole("link", { name: "twice.ts:3" }).press("Enter");
    await page.keyboard.press("ControlOrMeta+f");
    await page.keyboard.type("n + 2\n");
    await page.keyboard.press("Escape");
    await page.keyboard.type("n + 3");
    expect(await editorText(page)).toBe(TWICE.typescript.replace("* 2", "+ 3"));
    expect(await page.locator(".flagged").count()).toBe(0);
    await page.getByText("You have changed your code since this check.").waitFor();
    expect(await checkProgram(page, TWICE.typescript)).toContain(FULL);
  });

  const GAMES = {
    typescript: `import { input } from "./io";
const secret = Math.random();
console.log(secret);
console.log(input("Name: "), secret);
setTimeout(() => input("Again: ").no.such, 20);`,
    python: `import random, time
secret = random.random()
print(secret)
print(input("Name: "), secret)
time.sleep(0.02); input("Again: ").no.such`,
  };
  const TROUBLES = {
    typescript: {
      "never ends": "let n = 0;\nwhile (n < 1) n *= 2;",
      "prints far more": 'for (;;) console.log("a".repeat(100));',
      "without end": "const f = (): number => f() + 1;\nf();",
      "still computing": '/^(a+)+$/.test("a".repeat(60) + "b");',
      "never finished": "setInterval(() => {}, 100);",
    },
    python: {
      "never ends": "n = 0\nwhile True:\n    try:\n        while n < 1: n *= 2\n    except: pass",
      "prints far more": 'while True: print("a" * 100)',
      "without end": "def f(): return f() + 1\nf()",
      "never finished": "import time\nwhile True: time.sleep(3000)",
    },
  };

  test.each(["typescript", "python"])(
    "a program in %s is played, and nothing that it does stops the page",
    async (language) => {
      const page = await open(language);
      await typeProgram(page, GAMES[language]);
      await page.keyboard.press("ControlOrMeta+Shift+Enter");
      await page.locator(".console[data-phase=waiting]").waitFor(PATIENT);
      const [secret] = (await screenOf(page)).split("\n");
      await answer(page, MARKUP);
      await answer(page, "é");
      await page.locator(".console[data-phase=over]").waitFor(PATIENT);
      expect(await screenOf(page)).toContain(
        `${secret}\nName: ${MARKUP}\n${MARKUP} ${secret}\nAgain: é`,
      );
      expect(await screenOf(page)).toMatch(/Your program crashed.* twice\.(ts|py):5/);

      for (const [words, source] of Object.entries(TROUBLES[language]))
        expect(await checkProgram(page, source, { quick: true })).toMatch(
          new RegExp(`^0 of 6 points.*${words}`, "s"),
        );
      expect(await checkProgram(page, TWICE[language])).toContain(FULL);
    },
    300_000,
  );

  test("work is kept through a reload, a second tab and a newer file", async () => {
    const path = join(folderWith(), "cs1.html");
    const html = readFileSync((await bundled()).path, "utf8");
    writeFileSync(path, html);
    const page = await openAt(pathToFileURL(path).href);
    await page.locator(".cm-content").press("ControlOrMeta+End");
    await page.keyboard.type("let a");
    await reload(page);
    await expect.poll(() => editorText(page)).toMatch(/\nlet a$/);

    const second = await page.context().newPage();
    await second.goto(page.url());
    await typeProgram(second, "from the second");
    await page.bringToFront();
    await expect.poll(() => editorText(page), PATIENT).toBe("from the second");

    writeFileSync(path, html.replace("# Twice", "# Newer"));
    await reload(page);
    await page.getByRole("heading", { name: "Newer" }).waitFor();
    expect(await editorText(page)).toBe("from the second");
  });

  test("the page says when the browser cannot keep work, and still has it", async () => {
    const page = await open();
    await page.locator(".cm-content").waitFor();
    expect(await page.getByRole("alert").count()).toBe(0);
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    expect(await checkProgram(page, TWICE.typescript)).toContain(FULL);
    expect(await page.getByRole("alert").innerText()).toContain("cannot keep your work");
  });

  test("files from outside are checked at once, and replace no work unasked", async () => {
    const page = await open();
    await typeProgram(page, "// mine");
    const saved = `\uFEFF${TWICE.typescript.replaceAll("\n", "\r\n")}// 123456789`;
    expect(await resultsIn(page, () => openFiles(page, { "Twice (1).ts": saved }))).toContain(FULL);
    await button(page, "Edit them here").click();
    await button(page, "Cancel").click();
    await button(page, "Back to my work on this page").click();
    await expect.poll(() => editorText(page)).toBe("// mine");

    const drop = () =>
      page.evaluate((text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "twice.js"));
        const event = Object.assign(new Event("drop", { bubbles: true, cancelable: true }), {
          dataTransfer,
        });
        document.querySelector(".cm-content").dispatchEvent(event);
      }, saved);
    expect(await resultsIn(page, drop)).toContain(FULL);
    await button(page, "Edit them here").click();
    await button(page, "Replace my work").click();
    await expect.poll(() => editorText(page)).toBe(`${TWICE.typescript}// 123456789`);
    expect(await page.locator(".files [role=tab]").allInnerTexts()).toEqual([
      "twice.js",
      "io.ts provided",
    ]);

    await button(page, "Start again").click();
    await page.locator("dialog").getByRole("button", { name: "Start again" }).click();
    await expect.poll(() => editorText(page)).toBe('import { input } from "./io";\n');
    await openFiles(page, { "essay.docx": "" });
    expect(await page.getByRole("alert").innerText()).toContain("No work was found in essay.docx");
  });

  test("markup stays text, and from a static host a program reaches neither the page nor the network", async () => {
    const { origin, asked } = await host((await bundled()).path);
    const page = await openAt(`${origin}/cs1.html`);
    const reach = `const global = Function("return this")();
for (let link = global; link; link = Object.getPrototypeOf(link))
  for (const name of Object.getOwnPropertyNames(link))
    if (/^(self|postMessage|importScripts|indexedDB|caches|Worker|XMLHttpRequest|WebSocket|EventSource|WebTransport)$/.test(name))
      console.log("REACHED", name);
Function("address", "return import(address)")("${origin}/by-import").catch(() => {});
console.log(${JSON.stringify(MARKUP)});`;
    const files = {
      "twice.js": `require(${JSON.stringify("./<img src=x>.js")});`,
      "<img src=x>.js": reach,
    };
    await openFiles(page, files);
    await page
      .locator(".results")
      .getByRole("link", { name: "<img src=x>.js:" })
      .first()
      .waitFor(PATIENT);
    await button(page, "Run").click();
    await page.locator(".console[data-phase=over]").waitFor(PATIENT);
    expect(await screenOf(page)).toBe(`${MARKUP}\n\nYour program has finished.`);

    // Python's own bridge to JavaScript is refused by name, but can be found.
    const python = `import sys
function = sys.modules["pyodide_js"].runPython.constructor
print(function("""
  try { const request = new XMLHttpRequest(); request.open("GET", "${origin}/by-request", false); request.send(); } catch {}
  try { new WebSocket("${origin.replace("http", "ws")}/by-socket"); } catch {}
  try { indexedDB.open("a"); } catch { return origin; }""")())`;
    await resultsIn(page, () => openFiles(page, { "twice.py": python }));
    await button(page, "Run").click();
    await expect.poll(() => screenOf(page), PATIENT).toMatch(/^null\n/);
    expect(asked).toEqual([]);
    expect(await page.locator(".handout").textContent()).toContain(`${MARKUP}\n${MARKUP}`);
    expect(await page.locator("#page :is(img, script, a[href^=javascript])").count()).toBe(0);
    expect(await page.title()).toContain(MARKUP);
  });
});
