import { needsLoading } from "../../../model/course/case.js";
import type { Abandoned, Ending, HelperCall } from "../../../model/running/observation.js";
import type { HostMessage, Job, Task } from "../../../model/running/protocol.js";
import type { ImportFact } from "../../../model/source/outline.js";
import type { Place } from "../../../model/source/place.js";
import { attempt } from "../../../support/attempt.js";
import type { Code } from "../code.js";
import { marker, park, readRaw, writeRaw } from "./channel.js";
import { ABANDONED, endingFor, TASK_ENDED } from "./errors.js";
import { isShared } from "./idleness.js";
import { watchImports } from "./package-time.js";
import { currentStack, isInHelper } from "./stack.js";
import { Tracer } from "./tracer.js";

/** Finding a write's origin is slow, and the first few thousand say enough. */
const TRACED_WRITES = 2000;
const LOADING_OUTPUT_BYTES = 1_000_000;
/** A statement that goes on asking after this many refusals is catching them. */
const MOST_REFUSALS = 20;
/** A host that has grown by this share of the limit would leave the next task less room. */
const MOST_GROWTH = 1 / 8;

const NEWLINE = 10;

interface Typing {
  isSpoilt: boolean;
  isRepainting: boolean;
}

const startingBytes = process.memoryUsage.rss();

/** The state of the task in progress, and its reports to the runner. */
export class RunningTask {
  readonly job: Job<Code>;
  readonly helperCalls: HelperCall[] = [];
  readonly unusedStubs = new Set<string>();
  /** True while a file is loaded only so that its names can be used. */
  loading: boolean;
  ended = false;
  /** Settles as it ends, whatever the program is still waiting for. */
  readonly over: Promise<void>;
  /** Undoes what was changed for this task. */
  cleanUp?: () => void;
  beforeEnd?: () => void;
  readonly tracer?: Tracer;
  /** How many have been printed or typed in this step. */
  linesShown = 0;
  private settle = (): void => {};
  /** Some statement has been given up because it asked for input. */
  refusedInput = false;
  private readonly task: Task;
  private readonly keyboard: Typing;
  private readonly unsent: Uint8Array[] = [];
  private readonly abandoned: Abandoned[] = [];
  private readonly loads = new Map<string, ImportFact>();
  private statement?: Place;
  private refusals = 0;
  private step = 0;
  private endsOfInput = 0;
  private silent = false;
  private written = 0;
  private writes = 0;

  constructor(job: Job<Code>, task: Task, keyboard: Typing) {
    this.job = job;
    this.task = task;
    this.keyboard = keyboard;
    this.loading = needsLoading(task.steps[0].action);
    this.tracer = task.trial && new Tracer(task.trial, this);
    this.over = new Promise((resolve) => {
      this.settle = resolve;
    });
    this.send({ type: "begin" });
    watchImports((module) => this.send({ type: "importing", module }));
  }

  print(bytes: Uint8Array): void {
    if (this.ended) throw TASK_ENDED;
    this.written += bytes.length;
    const limit = this.loading ? LOADING_OUTPUT_BYTES : this.task.outputBytes;
    if (this.written > limit)
      this.abort({ kind: "over-limit", limit: "output", stack: currentStack() });
    if (this.loading || this.silent) return;
    const { trial } = this.task;
    if (trial?.traces) this.linesShown += bytes.filter((byte) => byte === NEWLINE).length;
    if (++this.writes <= TRACED_WRITES && (!trial || trial.traces === "variables")) {
      const stack = this.keyboard.isRepainting ? [] : currentStack();
      this.unsent.push(marker(this.job.token, { type: "origin", stack }));
    }
    this.unsent.push(Buffer.from(bytes));
    // Only plain code is sure to have no other way of writing that could overtake this.
    if (!isShared(this.job)) this.flush();
  }

  /** For looking at a result, which can run getters of the student's. */
  muted<Result>(look: () => Result): Result {
    this.silent = true;
    try {
      return look();
    } finally {
      this.silent = false;
    }
  }

  /** Tells the runner that a line is wanted. */
  ask(stack: Place[]): void {
    if (this.ended) throw TASK_ENDED;
    this.refusedInput ||= this.loading;
    if (this.loading) this.refuse({ kind: "starved", stack, idle: false, whileLoading: true });
    this.linesShown++;
    this.send({ type: "wait", stack });
  }

  /** Whether an end of input is one that the step means, rather than a lack of further lines. */
  takeEndOfInput(): boolean {
    return this.endsOfInput++ < (this.task.steps[this.step]?.endsOfInput ?? 0);
  }

  enter(statement: Place): boolean {
    if (!this.loading) return true;
    const { skipped = [], announces } = this.task;
    if (skipped.some(({ file, line }) => file === statement.file && line === statement.line))
      return false;
    [this.statement, this.refusals] = [statement, 0];
    if (announces) this.send({ type: "loading", statement });
    return true;
  }

  /** Gives up the statement that threw, or throws on where nothing may be given up. */
  abandon(error: unknown): void {
    if (!this.loading || this.ended) throw error;
    if (error === ABANDONED) return;
    const ending = endingFor(error, true);
    if (ending.kind === "over-limit") this.abort(ending);
    this.note(ending);
  }

  noteLoad(from: string, load: Omit<ImportFact, "at">): void {
    const key = `${from} ${load.module}`;
    if (this.loads.has(key)) return;
    const [at = { file: from, line: 1 }] = currentStack();
    this.loads.set(key, { ...load, at });
  }

  finishLoading(): void {
    [this.loading, this.written, this.statement] = [false, 0, undefined];
    if (this.task.announces) this.send({ type: "loading" });
  }

  /** For an error that nothing caught, in a callback or a promise. */
  crash(error: unknown): void {
    if (this.ended || error === ABANDONED || error === TASK_ENDED) return;
    if (this.loading) this.note(endingFor(error, true));
    else this.fail(error);
  }

  /** For an error after which the file cannot be used. */
  fail(error: unknown): void {
    this.statement = undefined;
    if (!this.loading && !this.ended) attempt(() => tellListeners(1));
    this.end(this.endingFor(error));
  }

  endingFor(error: unknown): Ending {
    return this.muted(() => endingFor(error, this.loading));
  }

  exit(code: number | string | undefined): never {
    const status = Number(code ?? 0) & 255;
    const ending: Ending = {
      kind: "exited",
      status,
      stack: currentStack(),
      byHelper: isInHelper(),
    };
    if (this.loading) this.refuse(ending);
    tellListeners(status);
    return this.abort(ending);
  }

  /** The whole program, or the import, has run to its end. */
  finish(): void {
    tellListeners(Number(process.exitCode ?? 0));
    const status = Number(process.exitCode ?? 0) & 255;
    this.end(status === 0 ? { kind: "finished" } : { kind: "exited", status, stack: [] });
  }

  endStep(ending: Ending): void {
    const { steps } = this.task;
    const goesOn = ending.kind === "returned" || ending.kind === "threw";
    if (!goesOn || this.step === steps.length - 1) this.end(ending);
    if (this.ended) return;
    this.send({ type: "step", ending });
    if (steps[this.step++]?.pauses) readRaw(16);
    this.endsOfInput = 0;
  }

  /** Ends the task from inside the student's code. */
  abort(ending: Ending): never {
    this.end(ending);
    throw TASK_ENDED;
  }

  private end(ending: Ending): void {
    if (this.ended) return;
    this.ended = true;
    const grown =
      process.memoryUsage.rss() - startingBytes > this.job.memoryMb * MOST_GROWTH * 2 ** 20;
    const needsNewHost = this.job.isolation === "process" || grown || this.keyboard.isSpoilt;
    if (!needsNewHost) this.beforeEnd?.();
    if (this.statement) this.send({ type: "loading", statement: this.statement });
    const { helperCalls, abandoned } = this;
    this.send({
      type: "end",
      ending,
      needsNewHost,
      helperCalls,
      abandoned,
      unusedStubs: [...this.unusedStubs],
      loads: this.loads.size > 0 ? [...this.loads.values()] : undefined,
      trace: this.task.trial?.traces && this.tracer?.trace,
    });
    if (needsNewHost) park();
    this.settle();
  }

  private refuse(ending: Ending): never {
    if (++this.refusals > MOST_REFUSALS) this.abort(ending);
    if (this.refusals === 1) this.note(ending);
    throw ABANDONED;
  }

  private note(ending: Ending): void {
    const outermost = "stack" in ending ? ending.stack.at(-1) : undefined;
    this.abandoned.push({
      at: outermost ?? this.statement ?? { file: this.task.entry, line: 1 },
      ending,
    });
  }

  private send(message: HostMessage): void {
    this.unsent.push(marker(this.job.token, message));
    this.flush();
  }

  private flush(): void {
    writeRaw(Buffer.concat(this.unsent.splice(0)));
  }
}

function tellListeners(status: number): void {
  const listeners = process.listeners("exit");
  process.removeAllListeners("exit");
  for (const listener of listeners) listener(status);
}
