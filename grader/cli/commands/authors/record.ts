import { randomInt } from "node:crypto";
import { capture } from "../../../author/record/capture.js";
import { choosePart } from "../../../author/record/choose-part.js";
import { parseCall } from "../../../author/record/given-values.js";
import { blankCase, canBeTyped, performOnce } from "../../../author/record/perform.js";
import { isNameTaken } from "../../../author/record/save-case.js";
import { withReference } from "../../../author/reference.js";
import { findCourse } from "../../../course/layout.js";
import { loadUnfinished } from "../../../course/load.js";
import { valueText } from "../../../course/write/values.js";
import type { Action, Case, Step } from "../../../model/course/case.js";
import { UserError } from "../../../model/errors.js";
import type { Language } from "../../../model/language.js";
import {
  type Line,
  MAX_TYPED_BYTES,
  NO_MORE_INPUT,
  typedIn,
} from "../../../model/running/dialogue.js";
import type { Observation } from "../../../model/running/observation.js";
import { showAction } from "../../../model/values/show.js";
import { expectedEnding } from "../../../report/terminal/outcomes.js";
import type { RunnableWork } from "../../../run/prepare.js";
import type { Script } from "../../../run/script.js";
import { visible } from "../../../support/characters.js";
import { shorten } from "../../../support/words.js";
import { languagesNamed } from "../../languages.js";
import { EXIT, print, printLines, warn } from "../../output.js";
import { readLine } from "./keyboard.js";
import { runUpdate, type UpdateFlags } from "./record-update.js";
import {
  referenceRunOptions,
  type SavingFlags,
  saveAndDescribe,
  settingsFrom,
} from "./saving-cases.js";

interface RecordFlags extends SavingFlags, UpdateFlags {
  call?: string;
  run?: string[];

  update?: boolean;
}

export async function run(id: string, args: string[], flags: RecordFlags): Promise<number> {
  const assignment = loadUnfinished(findCourse(flags.course), id);
  const options = { ...(await referenceRunOptions(flags)), snippets: flags.run };
  const use = (reference: RunnableWork): Promise<number> =>
    flags.update ? runUpdate(reference, flags) : record(reference, args, flags);
  return withReference(assignment, languagesNamed(flags), use, options);
}

async function record(
  reference: RunnableWork,
  args: string[],
  flags: RecordFlags,
): Promise<number> {
  const { assignment } = reference.work;
  const isProgram = flags.call === undefined && flags.run === undefined;
  const settings = settingsFrom(reference, flags, isProgram ? args : []);
  const file = settings.file ?? assignment.files[0]?.name ?? "";
  const blank = blankCase(assignment, actionsFor(reference, file, args, flags), settings);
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

function actionsFor(
  reference: RunnableWork,
  file: string,
  args: string[],
  flags: RecordFlags,
): [Action, ...Action[]] {
  const [first, ...rest] = (flags.run ?? []).map((source): Action => ({ kind: "run", source }));
  if (first) return [first, ...rest];
  if (flags.call === undefined) return [{ kind: "program", argv: args }];
  return [parseCall(reference, file, flags.call, args)];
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

async function typedLine(): Promise<string> {
  for (;;) {
    const typed = await readLine();
    if (typed === undefined || !process.stdin.isTTY) print(`${typed ?? ""}\n`);
    if (typed === undefined) return NO_MORE_INPUT;
    if (canBeTyped(typed)) return typed;
    warn(
      `A case cannot hold a control character, or more than ${MAX_TYPED_BYTES} bytes. ` +
        "Type the line again.",
    );
  }
}
