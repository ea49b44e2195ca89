// Draws docs/page.png, by checking a sample in the students' page in Chromium.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { chromium } from "playwright-core";

process.chdir(join(import.meta.dirname, ".."));

const folder = mkdtempSync(join(tmpdir(), "grade-picture-"));
const path = join(folder, "course.html");
await execa(process.execPath, ["bin/grade.js", "bundle", "page", "-o", path]);
const browser = await chromium.launch({
  executablePath: (await execa("which", ["chromium"])).stdout,
});
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 680 } });
  await page.goto(`${pathToFileURL(path)}#assignment=wordle`);
  await page.locator(".cm-content").press("ControlOrMeta+a");
  const right = readFileSync("reference/wordle/ex03_wordle.ts", "utf8");
  await page.keyboard.insertText(right.replace("let index = 0", "let index = 1"));
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.press("ControlOrMeta+Enter");
  await page.locator(".results[data-phase=idle] .findings").waitFor();
  await page.screenshot({ path: "docs/page.png" });
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
