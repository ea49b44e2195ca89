import { spawn } from "node:child_process";
import pLimit, { type LimitFunction } from "p-limit";
import { TooDeep } from "../../../model/language.js";
import { cleanUpOnExit } from "../../../support/system/cleanup.js";
import { builtFile } from "../../../support/system/installation.js";
import type { Answer, Question, Reply, Subject, Topic } from "./messages.js";
import { discardSnapshot, makeSnapshotInBackground, snapshotArguments } from "./snapshot.js";

interface Analyser {
  ask(question: Question): Promise<Reply>;
  stop(): void;
}

export type Ask = <Asked extends Topic>(
  topic: Asked,
  subject: Subject<Asked>,
) => Promise<Answer<Asked>>;

const SCRIPT = builtFile("analyser.cjs");

/** Far beyond any real submission. It is for source that would keep the compiler busy for ever. */
const TIME_LIMIT_MS = 120_000;

const STOPPED: Reply = { failure: "the analyser stopped" };

/** Most of the 8 MB that a process has. It slows the start, so only deep source is given it. */
const STACK_FLAG = "--stack-size=7000";

/**
 * ts-morph runs in processes of its own, because each pty is slower to open the larger its parent
 * is.
 */
export class AnalyserPool {
  private readonly idle: Analyser[] = [];
  private readonly busy = new Set<Analyser>();
  private readonly limit: LimitFunction;

  constructor(size: number) {
    this.limit = pLimit(size);
  }

  warmUp(): void {
    if (this.idle.length + this.busy.size === 0) this.idle.push(startAnalyser());
  }

  /** `use` has one analyser to itself, so a later question finds the source already parsed. */
  borrow<Result>(use: (ask: Ask) => Promise<Result>): Promise<Result> {
    return this.limit(async () => {
      const analyser = this.idle.pop() ?? startAnalyser();
      this.busy.add(analyser);
      try {
        const result = await use((topic, subject) =>
          answerTo({ topic, subject } as Question, analyser),
        );
        if (this.busy.has(analyser)) this.idle.push(analyser);
        return result;
      } catch (error) {
        analyser.stop();
        throw error;
      } finally {
        this.busy.delete(analyser);
      }
    });
  }

  close(): void {
    for (const analyser of [...this.idle.splice(0), ...this.busy]) analyser.stop();
    this.busy.clear();
  }
}

async function answerTo<Found>(question: Question, analyser: Analyser): Promise<Found> {
  const timer = setTimeout(analyser.stop, TIME_LIMIT_MS);
  const reply = await analyser.ask(question).finally(() => clearTimeout(timer));
  if ("tooDeep" in reply) throw new TooDeep(reply.tooDeep);
  if ("failure" in reply) throw new Error(`The source could not be analysed: ${reply.failure}`);
  return reply.answer as Found;
}

/** From the snapshot, unless that fails to give a first answer or runs out of stack. */
function startAnalyser(): Analyser {
  const snapshot = snapshotArguments();
  let current = startProcess(snapshot ?? [SCRIPT]);
  let isSnapshotUntried = snapshot !== undefined;
  return {
    async ask(question) {
      let reply = await current.ask(question);
      if (isSnapshotUntried && reply === STOPPED) {
        current = startProcess([SCRIPT]);
        reply = await current.ask(question);
        if (reply !== STOPPED) discardSnapshot();
      }
      isSnapshotUntried = false;
      makeSnapshotInBackground();
      if ("tooDeep" in reply) {
        // A compiler that ran out of stack is in no state to go on.
        current.stop();
        current = startProcess([STACK_FLAG, SCRIPT]);
        reply = await current.ask(question);
      }
      return reply;
    },
    stop() {
      isSnapshotUntried = false;
      current.stop();
    },
  };
}

/** Without execa, so that the analyser is already starting while that loads. */
function startProcess(args: string[]): Analyser {
  const child = spawn(process.execPath, args, {
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    // NODE_OPTIONS and its like can double the time to start.
    env: {},
  });
  let settle = (_reply: Reply): void => {};
  child.on("message", (reply: Reply) => settle(reply));
  for (const event of ["error", "close"]) child.on(event, () => settle(STOPPED));
  return {
    ask: (question) =>
      new Promise((resolve) => {
        settle = resolve;
        if (child.connected) child.send(question);
        else resolve(STOPPED);
      }),
    stop: cleanUpOnExit(() => child.kill("SIGKILL")),
  };
}
