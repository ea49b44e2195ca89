/** Writes invented submissions, of which no two are the same. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Edit, edited, type Model } from "./models.js";

export function writeSubmission(
  folder: string,
  { file, sources, names, comment }: Model,
  number: number,
  mistake?: Edit,
): string {
  const correct = sources[(number + (number >> 1)) % sources.length] ?? "";
  const text = mistake ? edited(correct, mistake) : correct;
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, file),
    `${text.replace(names, `$1${number}`)}${comment} Sample ${number}\n`,
  );
  return folder;
}

export type Wrong = "none" | "half" | "all";

export function writeClass(
  folder: string,
  model: Model,
  size: number,
  wrong: Wrong = "half",
): string {
  for (let number = 0; number < size; number++) {
    const mistake =
      wrong === "none" ? undefined : mistakeOf(wrong === "all" ? 2 * number + 1 : number, model);
    writeSubmission(join(folder, `student-${number}`), model, number, mistake);
  }
  return folder;
}

/** Every second student has one. One in 200 has an endless loop, about as often as drafts do. */
function mistakeOf(number: number, { mistakes, endlessLoop }: Model): Edit | undefined {
  if (number % 2 === 0) return undefined;
  return number % 200 === 101 ? endlessLoop : mistakes[(number >> 1) % mistakes.length];
}
