/** Times the marking page in a browser. */

import { once } from "node:events";
import { launchChromium, type Stopwatch, startGrade } from "./measure.js";

/** From a mark and `n`, to the frame after the next student's source is on the page. */
export async function openMarkingPage(checkout: string, results: string): Promise<Stopwatch> {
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
    await page.locator(".source").waitFor();
    return { time: async () => ({ ms: await page.evaluate(markAndGoOn) }), close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Runs in the page. */
async function markAndGoOn(): Promise<number> {
  const [started, before] = [performance.now(), document.title];
  for (const key of "0n") {
    dispatchEvent(new KeyboardEvent("keydown", { key }));
    await new Promise((resume) => setTimeout(resume));
  }
  do await new Promise(requestAnimationFrame);
  while (document.title === before || !document.querySelector(".source"));
  await new Promise((resume) => setTimeout(resume));
  return performance.now() - started;
}
