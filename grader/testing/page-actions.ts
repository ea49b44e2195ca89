/** What tests do in the students' page, and a small course to do it on. */

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import type { Files } from "./work.js";

export const MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>';

/** A game in both languages, with markup wherever an instructor could put it. */
export const GAME_COURSE: Files = {
  "specs/twice/assignment.yaml": `version: 1
title: ${JSON.stringify(`Twice ${MARKUP}`)}
files: [twice]
parts: [{ id: main, points: 10 }]
limits: { cpuSeconds: 0.6, wallSeconds: 3, loopRounds: 10000 }
`,
  "specs/twice/handout.md": `# Twice\n\n\`${MARKUP}\`\n\n${MARKUP}\n\n[a link](javascript:alert(1))\n`,
  "specs/twice/typescript/starter/twice.ts": 'import { input } from "./io";\n',
  "specs/twice/python/starter/twice.py": "# Write it here.\n",
  "fixtures/twice/main.yaml": `cases:
  - { name: two, transcript: "Number: <<2>>\\n4\\n" }
  - { name: five, weight: 2, transcript: "Number: <<5>>\\n10\\n" }
  - { name: secret, transcript: "Number: <<31337>>\\n62674\\n", hidden: true, weight: 2 }
`,
  "reference/twice/twice.py": 'CANARY = int(input("Number: "))\nprint(CANARY * 2)\n',
};

export const TWICE = {
  typescript:
    'import { input } from "./io";\nconst n = Number(input("Number: "));\nconsole.log(n * 2);\n',
  python: 'n = int(input("Number: "))\nprint(n * 2)\n',
};

export async function typeProgram(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").press("ControlOrMeta+a");
  await page.evaluate((data) => {
    const event = new Event("paste", { bubbles: true, cancelable: true });
    Object.assign(event, { clipboardData: { getData: () => data } });
    document.querySelector(".cm-content")?.dispatchEvent(event);
  }, text);
}

/** The Check panel, once the check that is under way, or about to be, has ended. */
export async function resultsIn(page: Page, start: () => Promise<unknown>): Promise<string> {
  await page.evaluate(() => {
    const results = document.querySelector(".results") as HTMLElement;
    const ended = new Promise((resolve) =>
      new MutationObserver(() => results.dataset.phase === "idle" && resolve(0)).observe(results, {
        attributeFilter: ["data-phase"],
      }),
    );
    Reflect.set(window, "ended", ended);
  });
  await start();
  await page.evaluate(() => Reflect.get(window, "ended"));
  return page.locator(".results").innerText();
}

/** With `quick`, the search for a fix is stopped as soon as it shows. */
export async function checkProgram(page: Page, text: string, { quick = false } = {}) {
  await typeProgram(page, text);
  return resultsIn(page, async () => {
    await page.keyboard.press("ControlOrMeta+Enter");
    if (!quick) return;
    await page.waitForFunction(
      () => document.querySelector(".results").dataset.phase !== "checking",
      0,
      PATIENT,
    );
    await page.evaluate(() => document.querySelector(".results .progress button")?.click());
  });
}

export const FULL = "✓ 6 of 6 points";
export const PATIENT = { timeout: 60_000 };

export const editorText = (page: Page) =>
  page.locator(".cm-line").evaluateAll((lines) => lines.map((line) => line.textContent).join("\n"));
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const screenOf = (page: Page) => page.locator(".console").innerText();

export async function answer(page: Page, typed: string) {
  await page.locator(".console[data-phase=waiting]").waitFor(PATIENT);
  await page.keyboard.type(`${typed}\n`);
}

/** A static host of the page, which notes every other request. */
export async function host(path: string) {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    if (request.url !== "/cs1.html") asked.push(request.url ?? "");
    response.setHeader("content-type", "text/html").end(readFileSync(path));
  });
  await new Promise((resume) => server.listen(0, "127.0.0.1", () => resume(0)));
  onTestFinished(() => void server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, asked };
}

/** From within the page, since Playwright's own reload is now and then aborted in Firefox. */
export async function reload(page: Page): Promise<void> {
  const before = await page.evaluate(() => {
    setTimeout(() => location.reload());
    return performance.timeOrigin;
  });
  const isLoadedAgain = (origin: number) =>
    performance.timeOrigin !== origin && document.readyState === "complete";
  await expect
    .poll(() => page.evaluate(isLoadedAgain, before).catch(() => false), PATIENT)
    .toBe(true);
}
