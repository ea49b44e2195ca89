/** Follows a host through one task, typing when it asks. */

import { NO_MORE_INPUT, type SeenLine } from "../../model/running/dialogue.js";
import type {
  Ending,
  Limit,
  Observation,
  StepObservation,
} from "../../model/running/observation.js";
import { END_OF_INPUT } from "../../model/running/protocol.js";
import type { Place } from "../../model/source/place.js";
import type { HostProcess } from "../pty/host-process.js";
import type { Piece } from "../pty/markers.js";
import { usageOf } from "../pty/process-tree.js";
import { type Allowance, type Excess, startWatchdog } from "../pty/watchdog.js";
import type { Script } from "../script.js";
import { awaitBeginning, ImportWatch } from "./overhead.js";
import { Screen } from "./screen.js";

export interface Conversation {
  observation: Observation;
  /** The host cannot take another task. */
  needsNewHost: boolean;
  /** The top-level statement in which it ended, before the file had loaded. */
  stuckAt?: Place;
}

export interface Setting {
  allowance: Allowance;
  outOfMemory?: RegExp;
  readFiles(): StepObservation["files"];
}

/** What the host does not count, such as a child process's output, has only this to stop it. */
const UNCOUNTED_OUTPUT = 100_000;
/** How much is kept, after the last input, of a run without end. Beyond it, timing would decide. */
const LINES_OF_A_RUNAWAY = 12;
const NOTHING_NOTED = { abandoned: [], helperCalls: [], unusedStubs: [] };

export async function converse(
  host: HostProcess,
  script: Script,
  setting: Setting,
): Promise<Conversation> {
  await awaitBeginning(host);
  const follower = new Follower(host, script, setting);
  try {
    return await follower.follow();
  } finally {
    follower.stopWatching();
    follower.imports.note(undefined);
  }
}

class Follower {
  stopWatching: () => void;
  readonly imports: ImportWatch;
  private readonly host: HostProcess;
  private readonly script: Script;
  private readonly setting: Setting;
  private readonly steps: StepObservation[] = [];
  private screen = new Screen();
  private answered = 0;
  private written = 0;
  private lastWords = "";
  private excess?: Excess;
  private loading?: Place;
  private exhaustedAt?: Place;

  constructor(host: HostProcess, script: Script, setting: Setting) {
    this.host = host;
    this.script = script;
    this.setting = setting;
    this.imports = new ImportWatch(host);
    this.stopWatching = this.watch();
  }

  async follow(): Promise<Conversation> {
    for (;;) {
      const piece = await this.host.next();
      this.imports.check();
      const limit = this.limitPassed(piece);
      if (limit) return this.killed({ kind: "over-limit", limit, stack: [] });
      if (typeof piece === "string") this.screen.write(piece);
      else if (piece?.type === "origin") this.screen.setOrigin(piece.stack);
      else if (piece?.type === "loading") this.loading = piece.statement;
      else if (piece?.type === "loaded") this.screen = new Screen();
      else if (piece?.type === "importing") this.imports.note(piece.module);
      else if (piece?.type === "wait") await this.answer(piece.stack);
      else if (piece?.type === "step") this.nextStep(piece.ending);
      else if (piece?.type === "died") return this.killed(this.death(piece.status));
      else if (piece?.type === "end") {
        const { type: _type, ending, needsNewHost, ...noted } = piece;
        return this.conclude(this.observe(ending, LINES_OF_A_RUNAWAY), noted, needsNewHost);
      }
    }
  }

  private watch(): () => void {
    const allowance = { ...this.setting.allowance, isExcused: () => this.imports.wasActive() };
    return startWatchdog(this.host, allowance, (excess) => {
      this.excess = excess;
      this.host.interrupt();
    });
  }

  private limitPassed(piece: Piece | undefined): Limit | undefined {
    const { allowance } = this.setting;
    if (typeof piece === "string") {
      this.lastWords = (this.lastWords + piece).slice(-8000);
      this.written += piece.replaceAll("\r", "").length;
      if (this.written > this.script.task.outputBytes + UNCOUNTED_OUTPUT) return "output";
    }
    // However it ends, so that the moment at which the watchdog looks decides nothing.
    const isLast =
      typeof piece === "object" &&
      (piece.type === "died" || (piece.type === "end" && piece.needsNewHost));
    if ((isLast || this.excess) && allowance.isOverfilled?.()) return "disk";
    if (isLast && usageOf(this.host.pid).processes > allowance.processes) return "processes";
    return this.excess;
  }

  private async answer(stack: Place[]): Promise<void> {
    const dialogue = (): SeenLine[] => this.screen.read();
    let typed = this.script.answer({
      step: this.steps.length,
      answered: this.answered++,
      dialogue,
    });
    if (typed instanceof Promise) {
      // A person may think for as long as they like.
      this.stopWatching();
      typed = await typed;
      this.stopWatching = this.watch();
    }
    if (typed === undefined) this.exhaustedAt ??= stack[0];
    else this.screen.type(typed, stack);
    this.host.type(typed === undefined || typed === NO_MORE_INPUT ? END_OF_INPUT : `${typed}\r`);
  }

  private nextStep(ending: Ending): void {
    const pauses = this.script.task.steps[this.steps.length]?.pauses;
    this.steps.push(this.observe(ending, LINES_OF_A_RUNAWAY));
    this.screen = new Screen();
    [this.answered, this.exhaustedAt] = [0, undefined];
    if (pauses) this.host.type(END_OF_INPUT);
  }

  private death(status: number): Ending {
    return this.setting.outOfMemory?.test(this.lastWords)
      ? { kind: "over-limit", limit: "memory", stack: [] }
      : { kind: "died", status };
  }

  /**
   * Nothing after the last input is kept: it may be cut anywhere, or hold a runtime's last words.
   */
  private killed(ending: Ending): Conversation {
    return this.conclude(this.observe(ending, 0), NOTHING_NOTED, true);
  }

  private observe(ending: Ending, runawayLines: number): StepObservation {
    const dialogue = this.screen.read();
    if (!isRunaway(ending))
      return { dialogue, ending, files: this.setting.readFiles(), exhaustedAt: this.exhaustedAt };
    const afterLastInput = dialogue.findLastIndex((line) => line.typed !== undefined) + 1;
    return { dialogue: dialogue.slice(0, afterLastInput + runawayLines), ending, files: {} };
  }

  private conclude(
    last: StepObservation,
    noted: Omit<Observation, "steps">,
    needsNewHost: boolean,
  ): Conversation {
    const steps = this.steps.concat(last) as Observation["steps"];
    return { observation: { ...noted, steps }, needsNewHost, stuckAt: this.loading };
  }
}

function isRunaway(ending: Ending): boolean {
  if (ending.kind === "threw") return ending.error.nature === "overflow";
  return ending.kind === "looped" || ending.kind === "over-limit" || ending.kind === "died";
}
