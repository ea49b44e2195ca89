/** The part of the TypeScript host that needs no Node, on a channel in memory. No process starts. */

import { fileURLToPath, pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { runInThisContext } from "node:vm";
import { analyserOn } from "../languages/typescript/analyser/inspect.js";
import { nodeMachine } from "../languages/typescript/analyser/node-machine.js";
import type { Request } from "../languages/typescript/analyser/unit.js";
import type { Code } from "../languages/typescript/code.js";
import { transpile } from "../languages/typescript/compile/transpile.js";
import { endingFor } from "../languages/typescript/host/errors.js";
import { Loader } from "../languages/typescript/host/modules/loader.js";
import { codeForTrial } from "../languages/typescript/host/modules/trial.js";
import { type Platform, usePlatform } from "../languages/typescript/host/platform.js";
import { ask, print } from "../languages/typescript/host/task/dialogue.js";
import { finishLoading } from "../languages/typescript/host/task/loading.js";
import { RunningTask } from "../languages/typescript/host/task/running-task.js";
import { Session } from "../languages/typescript/host/task/session.js";
import { removeStubs } from "../languages/typescript/host/task/stubs.js";
import { supervise } from "../languages/typescript/host/task/supervise.js";
import type { HostMessage, Job, Task } from "../model/running/protocol.js";
import type { Files } from "./work.js";

const analyser = analyserOn(nodeMachine);

/** The first file is the entry. Those under `provided/` are helpers. */
export function inspectFiles(files: Files, needs: Partial<Request> = {}) {
  const sources = Object.entries(files).map(([path, text]) => ({
    path,
    text,
    provided: path.startsWith("provided/"),
  }));
  const entries = [sources[0].path];
  return analyser.inspect({ sources, entries, typeCheck: false, replaceable: [], ...needs });
}

interface Options extends Partial<Task> {
  job?: Partial<Job>;
  platform?: Partial<Platform>;
}

/**
 * Loads the first file, and evaluates `step` among its names. A program can print and ask through
 * `require("io")`.
 */
export async function runInMemory(files: Files, step: string, options: Options = {}) {
  const action = { kind: "run" as const, source: step, aliases: {} };
  const task: Task = {
    entry: Object.keys(files)[0],
    steps: [{ action, endsOfInput: 0 }],
    stubs: [],
    replace: {},
    outputBytes: 100,
    seed: 1,
    ...options,
  };
  const { trial, replace } = task;
  const needs = {
    snippets: [step],
    replaceable: Object.keys(replace),
    trials: trial !== undefined,
  };
  const compiled = inspectFiles(files, needs).code as Code;
  const io = {
    print: (text: string) => print(running, Buffer.from(text)),
    ask: () => ask(running, []),
  };
  usePlatform({
    evaluate: runInThisContext,
    transpile,
    inspect,
    readFile: () => undefined,
    pathToFileURL,
    fileURLToPath,
    hostPath: "/host",
    requireLibrary: (name) => (name === "io" ? io : undefined),
    resolveLibrary: () => undefined,
    beforeImport: async () => {},
    beforeStart: async () => {},
    beginAsScript: (_, begin) => begin(),
    turnOfModule: async () => {},
    cpuSeconds: () => 0,
    memoryBytes: () => 0,
    ...options.platform,
  });
  const code = trial ? codeForTrial(compiled, trial, replace) : compiled;
  const limits = { cpuSeconds: 1, memoryMb: 1, ...options.job };
  const job: Job<Code> = {
    token: "",
    root: "/copy",
    isolation: "reload",
    tasks: [],
    ...limits,
    code,
  };
  const sent: (HostMessage | string)[] = [];
  const channel = {
    read: () => new Uint8Array(),
    write: (bytes: Uint8Array) => void sent.push(Buffer.from(bytes).toString()),
    report: (message: HostMessage) => void sent.push(message),
    close: () => {},
  };
  const running = new RunningTask(job, task, channel, () => true);

  const [{ prepareStackTrace, stackTraceLimit }, { random }] = [Error, Math];
  let value: unknown;
  try {
    const supervisor = supervise(running);
    const loader = new Loader(job, task, supervisor);
    const session = new Session(loader);
    await loader.evaluate(task.entry).ready;
    supervisor.restart();
    finishLoading(running);
    value = await session.act(action, []);
    running.end({ kind: "finished" });
  } catch (error) {
    if (!running.ended) running.end(endingFor(error, false));
  } finally {
    removeStubs();
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
    Object.assign(Math, { random });
  }
  return { ...(sent.at(-1) as Extract<HostMessage, { type: "end" }>), value, sent };
}
