/** Times the marking page in a browser. */

import { once } from "node:events";
import type { Page } from "playwright-core";
import { launchChromium, type Stopwatch, startGrade } from "./measure.js";

/** The class's commonest mistake is answered first, since each later change has that to work through. */
export async function openMarkingPage(
  checkout: string,
  results: string,
  timed: "next student" | "mistakes",
): Promise<Stopwatch> {
  const browser = await launchChromium();
  const server = startGrade(checkout, ["mark", results, "--as", "bench"]);
  const close = async (): Promise<void> => {
    server.kill();
    await browser.close();
  };
  try {
    const [printed] = await once(server.stdout, "data");
    const page = await browser.newPage();
    await page.goto(/http\S+/.exec(String(printed))?.[0] ?? "");
    await answerCommonest(page);
    const time = async (): Promise<{ ms: number }> => {
      if (timed === "next student")
        return { ms: await page.evaluate(pressAndWait, ["0n", ".source"]) };
      // So that the page has nothing of the group yet.
      await page.reload();
      await page.locator(".source").waitFor();
      return { ms: await page.evaluate(pressAndWait, ["m", ".side-by-side"]) };
    };
    return { time, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function answerCommonest(page: Page): Promise<void> {
  await page.locator(".source").waitFor();
  await page.keyboard.press("m");
  await page.getByLabel("One comment").fill("Look at this line again.");
  await page.getByLabel("Points back").fill("all");
  await page.keyboard.press("Enter");
  await page.getByText("has answered").waitFor();
  await page.keyboard.press("Escape");
  await page.getByText("Saved", { exact: true }).waitFor();
}

/** Runs in the page, until the frame after a new element of that kind is on it. */
async function pressAndWait([keys = "", selector = ""]: string[]): Promise<number> {
  const [started, before] = [performance.now(), document.querySelector(selector)];
  for (const key of keys) {
    dispatchEvent(new KeyboardEvent("keydown", { key }));
    await new Promise((resume) => setTimeout(resume));
  }
  do await new Promise(requestAnimationFrame);
  while ((document.querySelector(selector) ?? before) === before);
  await new Promise((resume) => setTimeout(resume));
  return performance.now() - started;
}
