/** Compares what a program does here, warm and isolated, with what it does in the plain runtime. */

import { readFileSync } from "node:fs";
import { execaSync } from "execa";
import { expect } from "vitest";
import { plainLine, typedIn } from "../model/running/dialogue.js";
import type { Ending } from "../model/running/observation.js";
import { withRunnable } from "../run/prepare.js";
import { runCases } from "../run/run-cases.js";
import { assembleCopy } from "../submissions/work-copy.js";
import { once } from "../support/once.js";
import { packageRoot } from "../support/system/installation.js";
import { folderWith } from "./folders.js";
import { needs } from "./needs.js";
import { runPlainly } from "./plain-runtime.js";
import { executor, type Files, tinyAssignment, workFor } from "./work.js";

export interface Program {
  source: string;
  inputs?: string[];
  /** Files beside the program, by their paths. */
  beside?: Files;
}

const RUNTIMES = {
  python: {
    command: once(() => [
      execaSync(needs("python3"), ["-c", "import sys; print(sys.executable)"]).stdout,
      "-B",
    ]),
    fileFor: (source: string) => ({ "program.py": source }),
    shown: "repr(f())",
    harness: () => ["-c", "import program; print('\\n=', repr(program.f()))"],
  },
  javascript: {
    command: () => [process.execPath],
    fileFor: (source: string) =>
      /^(import|export|for await) /m.test(source)
        ? { "program.mjs": source }
        : { "program.js": `${source}if (typeof f === "function") exports.f = f;` },
    shown: "JSON.stringify(await f())",
    harness: (path: string) => [
      "-e",
      `import("./${path}").then(({ f }) => process.once("beforeExit", async () =>
        console.log("\\n=", JSON.stringify(await f()))))`,
    ],
  },
};

/** `=== name | input | input` starts a program, and `--- path` a file beside it. */
export function tableOf(name: string) {
  const text = readFileSync(`${packageRoot}/grader/testing/conformance/${name}.txt`, "utf8");
  return text
    .split(/^=== /m)
    .slice(1)
    .map((entry) => {
      const [[title = "", source = ""] = [], ...others] = entry.split(/^--- /m).map((section) => {
        const end = section.indexOf("\n");
        return [section.slice(0, end), section.slice(end + 1)];
      });
      const [name = "", ...inputs] = title.split(/ \| ?/);
      return { name, inputs, source, beside: Object.fromEntries(others) };
    });
}

/** The program as work, with a case that runs it, and one that calls its `f` if it has one. */
export function workOf(language: keyof typeof RUNTIMES, { source, inputs = [], beside }: Program) {
  const { fileFor, shown } = RUNTIMES[language];
  const files = { ...fileFor(source), ...beside } as Files;
  const whole = { transcript: inputs.map((typed) => ({ in: typed })) };
  const cases = /\bf ?[(=]/.test(source) ? [whole, { run: shown }] : [whole];
  return { files, work: workFor(tinyAssignment(JSON.stringify({ cases })), files) };
}

/** A program that has a function `f` must also give the same value when that is called. */
export async function expectAsInPlainRuntime(
  language: keyof typeof RUNTIMES,
  given: Program,
): Promise<void> {
  const { command, harness } = RUNTIMES[language];
  const { inputs = [] } = given;
  const { files, work } = workOf(language, given);
  const [path = ""] = Object.keys(files);
  const observe = (isolate: boolean, times: number) =>
    withRunnable(work, assembleCopy(work), { executor, isolate }, (runnable) =>
      runCases(runnable, Array(times).fill(work.assignment.cases).flat()),
    );
  const [isolated, warm] = await Promise.all([observe(true, 1), observe(false, 2)]);
  expect(warm).toEqual([...isolated, ...isolated]);

  const [program, value] = isolated.map(({ steps }) => steps[0]);
  const { ending } = program;
  const dialogue = program.dialogue.map(plainLine);
  expect(typedIn(dialogue)).toEqual(inputs);
  const plain = await runPlainly([...command(), path], folderWith(files), dialogue);
  expect(statusOf(ending)).toBe(plain.status);
  // The runtime's own trace of a crash is not the program's output.
  if (ending.kind === "threw")
    expect(JSON.stringify(plain.dialogue.splice(dialogue.length))).toContain(ending.error.name);
  expect(dialogue).toEqual(plain.dialogue);
  if (!value) return;

  const called = await runPlainly([...command(), ...harness(path)], folderWith(files), []);
  const text = called.dialogue.at(-1)?.text.slice(2);
  expect(value.ending).toMatchObject({ kind: "returned", value: { text } });
  expect(isolated[1].abandoned).toEqual([]);
}

function statusOf(ending: Ending) {
  return ending.kind === "exited"
    ? ending.status
    : { finished: 0, threw: 1 }[ending.kind as string];
}
