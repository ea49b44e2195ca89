// Draws docs/marking.png and docs/mistakes.png, by marking samples in Chromium.
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { chromium } from "playwright-core";

process.chdir(join(import.meta.dirname, ".."));

/** The samples each make other mistakes, so these few are written to share some. */
const SHARED = {
  gita: ["i", ["i < word.length", "i < word.length - 1"]],
  hugo: [
    "pos",
    ["pos < word.length", "pos + 1 < word.length"],
    ["character word", "charater word"],
  ],
  jon: ["n", ["n < word.length", "n <= word.length - 2"]],
  kim: ["at", ["at < word.length", "at < word.length - 1"]],
  iris: ["k", ["character word", "caracter word"]],
};

const scratch = mkdtempSync(join(tmpdir(), "grade-picture-"));
const [samples, results] = [join(scratch, "class"), join(scratch, "results")];
cpSync("submissions", samples, { recursive: true });
const reference = readFileSync("reference/wordle/ex03_wordle.ts", "utf8");
for (const [student, [index, ...edits]] of Object.entries(SHARED)) {
  const renamed = reference.replace(/\bindex\b/g, index);
  mkdirSync(join(samples, student));
  writeFileSync(
    join(samples, student, "ex03_wordle.ts"),
    edits.reduce((text, [from, to]) => text.replace(from, to), renamed),
  );
}

const grade = (...args) => execa(process.execPath, ["bin/grade.js", ...args], { reject: false });
await grade(samples, "-a", "wordle", "--results", results);
const server = grade("mark", results, "--as", "ann");
const [printed] = await once(server.stdout, "data");
const browser = await chromium.launch({
  executablePath: (await execa("which", ["chromium"])).stdout,
});
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 740 } });
  await page.goto(/http\S+/.exec(printed)[0]);
  for (const keys of ["0n", ".kkkkkkJc"]) {
    await page.locator(".source").waitFor();
    await page.keyboard.type(keys, { delay: 30 });
  }
  await page.keyboard.type("You can return as soon as you find it, and then need no flag.\n");
  await page.keyboard.type("iCompares with true\niLoop could end sooner\n", { delay: 10 });
  await page.getByText("Saved", { exact: true }).waitFor();
  await page.screenshot({ path: "docs/marking.png" });

  await page.keyboard.press("m");
  await page
    .getByLabel("One comment")
    .fill(
      "The last letter is never looked at. Follow the loop on paper, with a word of two letters.",
    );
  await page.getByLabel("Points back").fill("5");
  await page.locator("dialog").screenshot({ path: "docs/mistakes.png" });
} finally {
  await browser.close();
  server.kill();
  rmSync(scratch, { recursive: true });
}
