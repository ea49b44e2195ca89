/** Times the students' page in a browser, from the disk. */

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { launchChromium, newFolder, type SetUp, timeGrade } from "./measure.js";
import type { Model } from "./models.js";
import { writeSubmission } from "./submissions.js";

type Moment = "editor" | "first check" | "later check";

/** The built-in course, with TypeScript alone or with Python too. */
async function writePage(checkout: string, withPython: boolean): Promise<string> {
  const path = join(newFolder(), "course.html");
  const only = withPython ? [] : ["--language", "typescript"];
  await timeGrade(checkout, ["bundle", "page", "-o", path, ...only], { prints: "Wrote" });
  return path;
}

export async function pageMegabytes(checkout: string, withPython: boolean): Promise<number> {
  return statSync(await writePage(checkout, withPython)).size / 1e6;
}

/** The first two moments are counted from the opening of a tab with a right Wordle kept in it. */
export function timePage(model: Model, moment: Moment): SetUp {
  const language = model.file.endsWith(".py") ? "python" : "typescript";
  const textFor = (run: number): string =>
    readFileSync(
      join(
        writeSubmission(newFolder(), { ...model, sources: model.sources.slice(0, 1) }, run),
        model.file,
      ),
      "utf8",
    );
  return async (checkout) => {
    const path = await writePage(checkout, language === "python");
    const address = `${pathToFileURL(path)}#assignment=wordle&language=${language}`;
    const browser = await launchChromium();
    let open: Page | undefined;
    const time = async (run: number): Promise<number> => {
      if (moment !== "later check") return timeOpening(browser, address, textFor(run), moment);
      open ??= await browser.newPage();
      if (run === 0) await open.goto(address);
      await type(open, textFor(run));
      if (run === 0) await open.evaluate(waitFor, moment);
      return (await open.evaluate(waitFor, moment)).sinceClick;
    };
    return { time: async (run) => ({ ms: await time(run) }), close: () => browser.close() };
  };
}

async function timeOpening(
  browser: Browser,
  address: string,
  text: string,
  moment: Moment,
): Promise<number> {
  const context = await browser.newContext();
  try {
    const earlier = await context.newPage();
    await earlier.goto(address);
    await type(earlier, text);
    await earlier.close();
    const page = await context.newPage();
    // Until the earlier tab's workers have stopped.
    await page.waitForTimeout(2500);
    await page.goto(address, { waitUntil: "commit" });
    return (await page.evaluate(waitFor, moment)).sinceOpening;
  } finally {
    await context.close();
  }
}

async function type(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Runs in the page, until the frame that shows a typed letter, or full marks after a click on Check. */
async function waitFor(moment: Moment): Promise<Record<"sinceOpening" | "sinceClick", number>> {
  const until = async (selector: string): Promise<HTMLElement> => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    return document.querySelector(selector) as HTMLElement;
  };
  const editor = await until(".cm-content");
  const clicked = performance.now();
  if (moment === "editor") {
    editor.focus();
    document.execCommand("insertText", false, "x");
  } else {
    const results = await until(".results");
    // Observed, since a check can begin and end between two frames.
    const ended = new Promise((resume, fail) => {
      const onChange = (): unknown => results.dataset.phase === "idle" && resume(0);
      new MutationObserver(onChange).observe(results, { attributeFilter: ["data-phase"] });
      setTimeout(() => fail(new Error(`The page is still ${results.dataset.phase}.`)), 60_000);
    });
    (await until("header .primary")).click();
    await ended;
    const said = results.textContent;
    if (!said?.startsWith("✓")) throw new Error(`The work is not right: ${said}`);
  }
  await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  return { sinceOpening: performance.now(), sinceClick: performance.now() - clicked };
}
