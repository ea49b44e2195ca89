import { readFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { type ImportedRun, importRun } from "../../../author/import/import-runs.js";
import { importSession } from "../../../author/import/import-sessions.js";
import { type PastedRun, splitRuns } from "../../../author/import/pasted-runs.js";
import { isSession } from "../../../author/import/pasted-sessions.js";
import { capture } from "../../../author/record/capture.js";
import { choosePart } from "../../../author/record/save-case.js";
import { withReference } from "../../../author/reference.js";
import { findCourse } from "../../../course/layout.js";
import { loadUnfinished } from "../../../course/load.js";
import type { Case } from "../../../model/course/case.js";
import { UserError } from "../../../model/errors.js";
import { callsOf, chanceIn } from "../../../pipeline/generating/perform.js";
import { syntaxOf } from "../../../pipeline/suites/hiding.js";
import { lineDifference } from "../../../report/terminal/difference.js";
import { indent } from "../../../report/terminal/style.js";
import type { RunnableWork } from "../../../run/prepare.js";
import { firstDifference } from "../../../support/characters.js";
import { decodeText } from "../../../support/decode.js";
import { listOf, plural } from "../../../support/words.js";
import { languagesFor, languagesNamed } from "../../languages.js";
import { EXIT, printLines, terminalStyle } from "../../output.js";
import { importSuite, suiteWith } from "./import-suite.js";
import {
  referenceRunOptions,
  type SavingFlags,
  saveAndDescribe,
  settingsFrom,
} from "./saving-cases.js";

interface ImportFlags extends SavingFlags {
  keep?: "handout" | "reference";
  unskip?: boolean;
}

const MOST_SHOWN = 5;

export async function run(id: string, path: string, flags: ImportFlags): Promise<number> {
  const assignment = loadUnfinished(findCourse(flags.course), id);
  const languages = languagesNamed(flags);
  const text = decodeText(readFileSync(path === "-" ? 0 : path));
  const options = await referenceRunOptions(flags);
  const language = languagesFor(flags).find(({ extensions }) => extensions.includes(extname(path)));
  const root = language && (await syntaxOf({ path: basename(path), source: text }, language));
  const written = root && language.testing?.readSuite(root);
  if (language && written?.tests.length) {
    const suite = { path, source: text, written };
    return withReference(
      assignment,
      [language],
      (reference) => importSuite(reference, suite, flags),
      options,
    );
  }
  const running = suiteWith(assignment, text);
  if (running)
    throw new UserError(
      `${running.definedAt.file} runs ${path} as a suite, so its doctests would count twice. Take it out of that fixture first.`,
    );
  if (language && !text.includes(language.dialect.prompts[0]) && !text.includes("$ "))
    throw new UserError(
      root ? `${path} holds no test.` : `${path} has a syntax error, so its tests cannot be read.`,
    );
  const programs = languagesFor(flags).flatMap(({ dialect }) => dialect.commands);
  const pending = splitRuns(text, programs);
  if (pending.length === 0) throw new UserError(`${path} holds no terminal run.`);
  const speaking = languages.filter(({ dialect }) =>
    pending.some((pasted) => isSession(pasted, dialect)),
  );
  const use = (reference: RunnableWork): Promise<number> =>
    importAll(reference, pending, path, flags);
  return withReference(assignment, speaking.length > 0 ? speaking : languages, use, options);
}

async function importAll(
  reference: RunnableWork,
  pending: PastedRun[],
  path: string,
  flags: ImportFlags,
): Promise<number> {
  const { language } = reference.work;
  let { stubs = {} } = settingsFrom(reference, flags);
  let status: number = EXIT.ok;
  for (let pasted = pending.shift(); pasted; pasted = pending.shift()) {
    const argv = pasted.command
      .slice(2)
      .filter((word) => !language.extensions.includes(extname(word)));
    const settings = { ...settingsFrom(reference, flags, argv), stubs };
    const runs = isSession(pasted, language.dialect)
      ? await importSession(reference, pasted, settings)
      : [await importRun(reference, pasted, settings)];
    for (const imported of runs) {
      const [used, left] = shareStubs(stubs, imported, reference);
      stubs = left;
      const handout = { ...imported.handout, stubs: used };
      if (!(await saveRun({ ...imported, handout }, path, flags))) status = EXIT.pointsLost;
      pending.unshift(...nextRunAfter(imported, path));
    }
  }
  return status;
}

/** A block may hold several runs with no command between them. Each starts with the same word. */
function nextRunAfter({ rest, handout }: ImportedRun, path: string): PastedRun[] {
  if (!rest) return [];
  const opening = /^\S+/.exec(handout.steps[0].transcript[0]?.text.trim() ?? "")?.[0] ?? "\n";
  const again = rest.lines.findIndex((line) => line.trim().startsWith(opening));
  const skipped = again < 0 ? rest.lines.length : again;
  if (skipped > 0)
    printLines([
      `${path}:${rest.firstLine}: Passed over ${plural(skipped, "line")} after the end of the run.`,
    ]);
  return again < 0
    ? []
    : [{ ...rest, firstLine: rest.firstLine + again, lines: rest.lines.slice(again) }];
}

/**
 * Each run takes the values that it uses, and leaves the rest to the next. The last value stays for
 * all.
 */
function shareStubs(
  stubs: Case["stubs"],
  { seen }: ImportedRun,
  { work }: RunnableWork,
): [Case["stubs"], Case["stubs"]] {
  const [used, left]: [Case["stubs"], Case["stubs"]] = [{}, {}];
  for (const [name, results] of Object.entries(stubs)) {
    const calls = callsOf(name, seen, work.language);
    if (calls > 0) used[name] = results.slice(0, calls);
    left[name] = results.slice(Math.min(calls, results.length - 1));
  }
  return [used, left];
}

/** Saves a run, or says why not. */
async function saveRun(imported: ImportedRun, path: string, flags: ImportFlags): Promise<boolean> {
  const { handout, seen, disagreements, firstLine, reference } = imported;
  const { assignment } = reference.work;
  const say = (text: string): void => printLines([`${path}:${firstLine}: ${text}`]);
  const random = chanceIn(seen);
  if (random.length > 0 && disagreements.length > 0) {
    say(
      `Not saved: the reference draws on ${listOf(random)}. Say what it gave in this run, as in --stub ${random[0]}=<value>.`,
    );
    return false;
  }
  printLines(disagreements.length > 0 ? showDisagreements(imported, path) : []);
  if (disagreements.length > 0 && flags.keep === undefined) {
    say(
      "Not saved. Mend the handout or the reference, or choose with --keep handout or --keep reference.",
    );
    return false;
  }
  try {
    const keepsHandout = disagreements.length > 0 && flags.keep === "handout";
    const testCase = keepsHandout ? handout : await capture(reference, handout, seen);
    const part = choosePart(assignment, testCase, flags.part);
    say(saveAndDescribe(assignment, { ...testCase, part }));
    return true;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    say(`Not saved. ${error.message}`);
    return false;
  }
}

function showDisagreements({ disagreements }: ImportedRun, path: string): string[] {
  const style = terminalStyle();
  const shown = disagreements
    .slice(0, MOST_SHOWN)
    .flatMap(({ expected = null, actual = null, line }) => {
      const offset = firstDifference(expected?.text ?? "", actual?.text ?? "");
      const difference = { expected, actual, at: { expected: offset, actual: offset } };
      const lines = lineDifference(difference, style.width - 12, style, ["handout", "reference"]);
      return [`${path}:${line}: The handout and the reference disagree.`, ...indent(lines, 2)];
    });
  return disagreements.length > MOST_SHOWN
    ? [...shown, `There are ${disagreements.length - MOST_SHOWN} more differences.`]
    : shown;
}
