import { randomInt } from "node:crypto";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { capture } from "../../../author/record/capture.js";
import { parseCall } from "../../../author/record/given-values.js";
import { choosePart, isNameTaken, writeFixture } from "../../../author/record/save-case.js";
import { type FixtureUpdate, planUpdate } from "../../../author/record/update.js";
import { withReference } from "../../../author/reference.js";
import { findCourse } from "../../../course/layout.js";
import { loadUnfinished } from "../../../course/load.js";
import { valueText } from "../../../course/write/values.js";
import { type Action, bareStep, type Case, type Step } from "../../../model/course/case.js";
import { CourseError, UserError } from "../../../model/errors.js";
import type { Language } from "../../../model/language.js";
import { type Line, NO_MORE_INPUT, typedIn } from "../../../model/running/dialogue.js";
import type { Observation } from "../../../model/running/observation.js";
import { showAction } from "../../../model/values/show.js";
import { blankCase, performOnce } from "../../../pipeline/generating/perform.js";
import { expectedEnding } from "../../../report/terminal/outcomes.js";
import type { RunnableWork } from "../../../run/prepare.js";
import type { Script } from "../../../run/script.js";
import { visible } from "../../../support/characters.js";
import { displayPath } from "../../../support/system/files.js";
import { plural, shorten } from "../../../support/words.js";
import { languagesNamed } from "../../languages.js";
import { EXIT, print, printLines, terminalStyle } from "../../output.js";
import { confirm, typedLine } from "./keyboard.js";
import {
  referenceRunOptions,
  type SavingFlags,
  saveAndDescribe,
  settingsFrom,
} from "./saving-cases.js";

interface RecordFlags extends SavingFlags {
  call?: string;
  run?: string[];
  update?: boolean;
  yes?: boolean;
  dryRun?: boolean;
}

export async function run(id: string, args: string[], flags: RecordFlags): Promise<number> {
  const assignment = loadUnfinished(findCourse(flags.course), id);
  const options = { ...(await referenceRunOptions(flags)), snippets: flags.run };
  const use = (reference: RunnableWork): Promise<number> =>
    flags.update ? update(reference, flags) : record(reference, args, flags);
  return withReference(assignment, languagesNamed(flags), use, options);
}

async function record(
  reference: RunnableWork,
  args: string[],
  flags: RecordFlags,
): Promise<number> {
  const { assignment } = reference.work;
  const { call, run: sources } = flags;
  const settings = settingsFrom(reference, flags, call === undefined && !sources ? args : []);
  const file = settings.file ?? assignment.files[0]?.name ?? "";
  const actions: Action[] = sources?.map((source) => ({ kind: "run", source })) ?? [
    call === undefined ? { kind: "program", argv: args } : parseCall(reference, file, call, args),
  ];
  const blank = blankCase(assignment, actions.map(bareStep), settings);
  // Whatever could stop the saving is settled before the game, so that none is played in vain.
  const base = { ...blank, part: choosePart(assignment, blank, flags.part) };
  if (isNameTaken(assignment, base))
    throw new UserError(`The part "${base.part}" already has a check named "${base.name}".`);

  const seen = await playOnUsersTerminal(reference, base);
  const testCase = await capture(reference, base, seen).catch((error: unknown) => {
    if (error instanceof UserError) error.message += "\nNothing was saved.";
    throw error;
  });
  printLines([
    ...(seen.steps.some(({ dialogue }) => dialogue.length > 0) ? [""] : []),
    ...summaryOf(testCase, reference.work.language).map(visible),
    saveAndDescribe(assignment, testCase),
  ]);
  return EXIT.ok;
}

/** What the case holds that the terminal did not show. */
function summaryOf({ steps, stubs, given }: Case, language: Language): string[] {
  const ofStep = (step: Step): string[] => {
    const subject = showAction(step.action, language) ?? "It";
    const hasOutcome = step.returns || step.throws || step.exit !== undefined;
    return [
      ...(hasOutcome ? [`${subject} ${expectedEnding(step, language)}`] : []),
      ...Object.keys(step.writes).map((name) => `${subject} writes ${name}`),
    ];
  };
  return [
    ...Object.keys(given).map((name) => `It is given ${name}`),
    ...steps.flatMap(ofStep),
    ...Object.entries(stubs).map(
      ([name, results]) =>
        `${name} is stubbed with ${shorten(`[${results.map(valueText).join(", ")}]`, 200)}`,
    ),
  ];
}

async function playOnUsersTerminal(reference: RunnableWork, testCase: Case): Promise<Observation> {
  const shown = new Map<number, number>();
  const show = (step: number, dialogue: Line[]): void =>
    print(
      dialogue
        .slice(shown.get(step))
        .map(({ text, open }) => (open ? text : `${text}\n`))
        .join(""),
    );
  const answer: Script["answer"] = ({ step, dialogue }) => {
    const lines = dialogue();
    show(step, lines);
    shown.set(step, lines.filter(({ open }) => !open).length + 1);
    return typedIn(lines).includes(NO_MORE_INPUT) ? undefined : typedLine();
  };
  const seed = randomInt(2 ** 30);
  const seen = await performOnce(reference, { testCase, answer, seed, findsFiles: true });
  for (const [step, { dialogue }] of seen.steps.entries()) show(step, dialogue);
  return seen;
}

async function update(reference: RunnableWork, flags: RecordFlags): Promise<number> {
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
  const { red, green, dim } = terminalStyle().colours;
  const path = displayPath(before.path);
  const patch = createTwoFilesPatch(path, path, before.text, after.text, undefined, undefined, {
    context: 2,
    headerOptions: FILE_HEADERS_ONLY,
  });
  const colours: Record<string, typeof red> = { "-": red, "+": green, "@": dim };
  return patch.split("\n").map((line) => (colours[line.charAt(0)] ?? String)(visible(line)));
}
