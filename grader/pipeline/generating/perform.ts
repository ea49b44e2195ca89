/** Runs the reference with nothing expected of it, and notes what it draws on. */

import { judge, standardsFor } from "../../judge/judge.js";
import type { Assignment } from "../../model/course/assignment.js";
import type { Case, Step } from "../../model/course/case.js";
import { UserError } from "../../model/errors.js";
import type { Language } from "../../model/language.js";
import { MAX_TYPED_BYTES, plainLine } from "../../model/running/dialogue.js";
import type { Observation } from "../../model/running/observation.js";
import type { Task } from "../../model/running/protocol.js";
import type { RunnableWork } from "../../run/prepare.js";
import type { Script } from "../../run/script.js";
import { scriptFor } from "../../run/script.js";
import { unique } from "../../support/collections.js";
import { byteLength } from "../../support/content.js";

export interface TaskRun {
  testCase: Case;
  seed?: number;
  /** By default, the case's own inputs. */
  answer?: Script["answer"];
  /** Read every file that it writes, and not only those that the case names. */
  findsFiles?: boolean;
  trial?: Task["trial"];
}

export function blankCase({ files }: Assignment, steps: Step[], settings: Partial<Case>): Case {
  return {
    id: "",
    name: "",
    part: "",
    weight: 1,
    hidden: false,
    definedAt: { file: "", line: 0 },
    stubs: {},
    replace: {},
    given: {},
    slips: true,
    wildcards: false,
    steps: steps as Case["steps"],
    ...settings,
    file: settings.file ?? files[0]?.name ?? "",
  };
}

export function perform(reference: RunnableWork, taskRuns: TaskRun[]): Promise<Observation[]> {
  const { work, copy, inspection, runner } = reference;
  const scripts = taskRuns.map(({ testCase, seed = 1, answer, findsFiles, trial }): Script => {
    if (copy.entries[testCase.file] === undefined)
      throw new UserError(`The reference has no file "${testCase.file}".`);
    const script = scriptFor(testCase, reference);
    // Whoever answers may end the input, once in each step.
    const steps = script.task.steps.map((step) => ({
      ...step,
      endsOfInput: answer ? 1 : step.endsOfInput,
      pauses: step.pauses || findsFiles,
    })) as Task["steps"];
    const outputBytes = work.assignment.limits.outputKb * 1024;
    return {
      task: {
        ...script.task,
        steps,
        seed: testCase.seed ?? seed,
        noteHelpers: testCase.seed === undefined,
        outputBytes,
        trial,
      },
      answer: answer ?? script.answer,
      files: findsFiles ? { given: testCase.given, watched: "changed" } : script.files,
    };
  });
  return runner.run(inspection, scripts);
}

export async function performOnce(reference: RunnableWork, taskRun: TaskRun): Promise<Observation> {
  const [seen] = await perform(reference, [taskRun]);
  return seen as Observation;
}

export function passes({ work }: RunnableWork, testCase: Case, seen: Observation): boolean {
  return judge(testCase, seen, standardsFor(work)).outcome === "passed";
}

/** Whether a case can hold this as a line of input. */
export function canBeTyped(text: string): boolean {
  return !/\p{Cc}/u.test(text) && byteLength(text) <= MAX_TYPED_BYTES;
}

export function sameBehaviour(a: Observation, b: Observation): boolean {
  const behaviour = ({ steps }: Observation): unknown =>
    steps.map(({ dialogue, ending, files }) => [dialogue.map(plainLine), ending, files]);
  return JSON.stringify(behaviour(a)) === JSON.stringify(behaviour(b));
}

/** The helpers and the libraries' functions that a run left to chance. */
export function chanceIn({ helperCalls }: Observation): string[] {
  return unique(helperCalls.filter(({ random }) => random).map(({ name }) => name));
}

export function callsOf(stub: string, { helperCalls }: Observation, { dialect }: Language): number {
  return helperCalls.filter(({ name }) => dialect.spellings(stub).includes(name)).length;
}
