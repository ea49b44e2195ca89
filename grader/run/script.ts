/** Turns a case into all that the student's process learns of it. */

import type { Assignment } from "../model/course/assignment.js";
import {
  type Action,
  type Case,
  hasPatterns,
  ignoredIn,
  type Step,
  textFor,
} from "../model/course/case.js";
import type { Language } from "../model/language.js";
import { INTERRUPT, NO_MORE_INPUT, type SeenLine, typedIn } from "../model/running/dialogue.js";
import type { Task, TaskStep } from "../model/running/protocol.js";
import { qualifiedSpellings } from "../model/source/call-graph.js";
import { namesIn } from "../model/source/names.js";
import type { Content } from "../model/values/expected.js";
import type { CompiledWork } from "../model/work.js";
import { sum, unique } from "../support/collections.js";
import { byteLength } from "../support/content.js";

/** A task, and whoever sits at its keyboard. A script may be run more than once. */
export interface Script {
  task: Task;
  /** The line to type, or nothing when there is no more. */
  answer(question: Question): string | undefined | Promise<string | undefined>;
  /** Hidden and visible scripts never share a job, since a program could read the job. */
  hidden?: boolean;
  /** For a script that needs a working folder of its own. */
  files?: ScriptFiles;
}

export interface Question {
  step: number;
  /** How many lines that step has been given so far. */
  answered: number;
  dialogue(): SeenLine[];
}

interface ScriptFiles {
  given: Record<string, Content>;
  /** To be read after each step: these, or with `changed` all that the program made or changed. */
  watched: string[] | "changed";
}

/** Output that a step may print beyond twice its transcript, before it has plainly failed. */
const SPARE_BYTES = 32_768;

export function scriptFor(
  testCase: Case,
  { work, copy }: Pick<CompiledWork, "work" | "copy">,
  typesAhead = false,
): Script {
  const { steps, stubs, replace, given } = testCase;
  const { language, assignment } = work;
  const inputs = steps.map(({ transcript }) => typedIn(transcript));
  const watched = unique(steps.flatMap(({ writes }) => Object.keys(writes)));
  const task: Task = {
    entry: copy.entries[testCase.file] ?? "",
    steps: steps.map((step) => ({
      action: taskAction(step.action, testCase, language),
      endsOfInput: endsOfInputIn(step),
      stdin: step.stdin,
      typedAhead: typesAhead ? typedAhead(typedIn(step.transcript)) : undefined,
      stops: typedIn(step.transcript).includes(INTERRUPT),
      pauses: Object.keys(step.writes).length > 0,
    })) as Task["steps"],
    stubs: Object.entries(stubs).map(([name, results]) => ({
      name,
      spellings: language.dialect.spellings(name),
      results,
    })),
    replace,
    outputBytes: Math.min(assignment.limits.outputKb * 1024, plentyFor(testCase, assignment)),
    seed: testCase.seed ?? 1,
  };
  const usesFiles = watched.length > 0 || Object.keys(given).length > 0;
  return {
    task,
    answer: ({ step, answered }) => inputs[step]?.[answered],
    files: usesFiles ? { given, watched } : undefined,
  };
}

/** An end of input is a key and not a line, so it is still waited for. */
export function typedAhead(inputs: string[]): TaskStep["typedAhead"] {
  return inputs.map((line) => (line === NO_MORE_INPUT || line === INTERRUPT ? null : line));
}

/** Piped input stays at its end. A program that goes on reading it is still stopped soon. */
function endsOfInputIn({ stdin, transcript }: Step): number {
  return stdin === undefined
    ? typedIn(transcript).filter((typed) => typed === NO_MORE_INPUT).length
    : 100;
}

function taskAction(action: Action, testCase: Case, { id, dialect }: Language): TaskStep["action"] {
  if (action.kind === "call")
    return { kind: "call", names: qualifiedSpellings(action.name, dialect), args: action.args };
  if (action.kind === "test")
    throw new Error("A suite's test runs under its framework, not in a host.");
  if (action.kind !== "run") return action;
  const source = textFor(action.source, "run", testCase, id);
  const aliases = unique(namesIn(source))
    .map((name) => [name, dialect.spellings(name).filter((spelt) => spelt !== name)] as const)
    .filter(([, others]) => others.length > 0);
  return { kind: "run", source, aliases: Object.fromEntries(aliases) };
}

/** A power of two, so that the limit tells the program next to nothing of the transcript. */
function plentyFor(testCase: Case, assignment: Assignment): number {
  const overlooksText = ignoredIn(testCase, assignment).some((each) => /prompts|colour/.test(each));
  if (hasPatterns(testCase) || overlooksText) return Number.POSITIVE_INFINITY;
  const lines = testCase.steps.flatMap(({ transcript }) => transcript);
  const expected = sum(lines, ({ text }) => byteLength(text) + 1);
  // A library that repaints on each key prints the prompt and the input again and again.
  const repainted = sum(
    lines,
    ({ text, typed = "" }) => typed.length * byteLength(text + typed.padEnd(30)),
  );
  return 2 ** Math.ceil(Math.log2(2 * expected + repainted + SPARE_BYTES));
}
