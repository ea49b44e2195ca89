import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { needs } from "./needs.js";

/** One Chromium for a file of tests. Each page has storage of its own, and must meet no error. */
export function pageOpener(): (address: string) => Promise<Page> {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());
  return async (address) => {
    const executablePath = needs("chromium");
    browser ??= chromium.launch({ executablePath });
    const context = await (await browser).newContext();
    const page = await context.newPage();
    const errors: string[] = [];
    context.on("weberror", (error) => errors.push(error.error().message));
    page.on("dialog", (dialog) => dialog.accept());
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    await page.goto(address);
    return page;
  };
}
