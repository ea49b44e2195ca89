import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  firefox,
  type Page,
} from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { findProgram, needs } from "./needs.js";

export const BROWSERS = ["chromium", "firefox"] as const;
export type BrowserName = (typeof BROWSERS)[number];

/** Playwright would let local files share an origin, as a student's Firefox does not. */
const AS_INSTALLED = { "security.fileuri.strict_origin_policy": true };

/** One browser for a file of tests. Each context has storage of its own. */
export function contextOpener(name: BrowserName = "chromium") {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());
  return async (options?: BrowserContextOptions): Promise<BrowserContext> => {
    const executablePath = needs(name === "firefox" && !findProgram(name) ? "firefox-esr" : name);
    browser ??=
      name === "firefox"
        ? firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs: AS_INSTALLED })
        : chromium.launch({ executablePath });
    return (await browser).newContext(options);
  };
}

/** Each page lasts as long as its test, and must meet no error but those that are excused. */
export function pageOpener(
  name?: BrowserName,
  excused?: RegExp,
): (address: string) => Promise<Page> {
  const openContext = contextOpener(name);
  return async (address) => {
    const context = await openContext();
    const page = await context.newPage();
    const errors: string[] = [];
    context.on("weberror", (error) => errors.push(error.error().message));
    page.on("dialog", (dialog) => dialog.accept());
    onTestFinished(async () => {
      await context.close();
      expect(errors.filter((error) => !excused?.test(error))).toEqual([]);
    });
    await page.goto(address);
    return page;
  };
}
