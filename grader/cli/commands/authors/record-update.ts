import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { writeFixture } from "../../../author/record/save-case.js";
import { type FixtureUpdate, planUpdate } from "../../../author/record/update.js";
import { CourseError } from "../../../model/errors.js";
import { createStyle } from "../../../report/terminal/style.js";
import type { RunnableWork } from "../../../run/prepare.js";
import { visible } from "../../../support/characters.js";
import { displayPath } from "../../../support/system/files.js";
import { plural } from "../../../support/words.js";
import { EXIT, print, printLines, terminalOptions } from "../../output.js";
import { readLine } from "./keyboard.js";

export interface UpdateFlags {
  part?: string;
  name?: string;
  yes?: boolean;
  dryRun?: boolean;
}

export async function runUpdate(reference: RunnableWork, flags: UpdateFlags): Promise<number> {
  const cases = reference.work.assignment.cases.filter(
    ({ part, name }) => part === (flags.part ?? part) && name === (flags.name ?? name),
  );
  const { changes, problems } = await planUpdate(reference, cases);
  if (changes.length > 0) {
    printLines(changes.flatMap(showChange));
    const agreed = !flags.dryRun && (flags.yes || !process.stdin.isTTY || (await confirm()));
    if (agreed) for (const { after } of changes) writeFixture(after);
    printLines([agreed ? `Updated ${plural(changes.length, "file")}.` : "Nothing was written."]);
  } else if (problems.length === 0)
    printLines([`Nothing to update in ${plural(cases.length, "case")}.`]);
  if (problems.length > 0) throw new CourseError(problems);
  return EXIT.ok;
}

function showChange({ before, after }: FixtureUpdate["changes"][number]): string[] {
  const { red, green, dim } = createStyle(terminalOptions()).colours;
  const path = displayPath(before.path);
  const patch = createTwoFilesPatch(path, path, before.text, after.text, undefined, undefined, {
    context: 2,
    headerOptions: FILE_HEADERS_ONLY,
  });
  const colours: Record<string, typeof red> = { "-": red, "+": green, "@": dim };
  return patch.split("\n").map((line) => (colours[line.charAt(0)] ?? String)(visible(line)));
}

async function confirm(): Promise<boolean> {
  print("Write these changes? [y/N] ");
  return /^y(es)?$/i.test((await readLine())?.trim() ?? "");
}
