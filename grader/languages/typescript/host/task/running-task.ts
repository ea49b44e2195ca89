import { needsLoading } from "../../../../model/course/case.js";
import type {
  Abandoned,
  Ending,
  HelperCall,
  Trace,
} from "../../../../model/running/observation.js";
import type { Job, Task } from "../../../../model/running/protocol.js";
import type { ImportFact } from "../../../../model/source/outline.js";
import type { Place } from "../../../../model/source/place.js";
import type { Code } from "../../code.js";
import { TASK_ENDED } from "../errors.js";
import type { Channel } from "../platform.js";

/** The task that began last, for hooks that outlive tasks. */
export let current: RunningTask;

/** The state of a task in progress, and its reports of how each step ended. */
export class RunningTask {
  readonly helperCalls: HelperCall[] = [];
  readonly unusedStubs = new Set<string>();
  readonly abandoned: Abandoned[] = [];
  readonly loads = new Map<string, ImportFact>();
  readonly excusedImports = new Set<string>();
  trace?: Trace;
  /** Present while a file is loaded only so that its names can be used. */
  loading?: { statement?: Place; refusals: number };
  /** Some statement has been given up because it asked for input. */
  refusedInput = false;
  readonly output = { bytes: 0, writes: 0, linesShown: 0, isMuted: false };
  ended = false;
  private settle = (): void => {};
  /** Settles as it ends, whatever the program is still waiting for. */
  readonly over = new Promise<void>((resolve) => {
    this.settle = resolve;
  });
  private step = 0;
  private endsOfInput = 0;
  private linesAsked = 0;
  /** What is left of the step's `stdin` once it is read, or of a line that was typed ahead. */
  private piped?: Uint8Array;

  /** `readyHost` is called as the task ends. It says whether the host can take another. */
  constructor(
    readonly job: Job<Code>,
    readonly task: Task,
    readonly channel: Channel,
    private readonly readyHost: () => boolean,
  ) {
    if (needsLoading(task.steps[0].action)) this.loading = { refusals: 0 };
    current = this;
    channel.report({ type: "begin" });
  }

  throwIfEnded(): void {
    if (this.ended) throw TASK_ENDED;
  }

  get isPiped(): boolean {
    return this.task.steps[this.step]?.stdin !== undefined;
  }

  /** Takes the next line that was typed ahead, if there is one. */
  typeAhead(): boolean {
    const line = this.task.steps[this.step]?.typedAhead?.[this.linesAsked++];
    if (typeof line === "string") this.piped = new TextEncoder().encode(`${line}\n`);
    return typeof line === "string";
  }

  /** The next line of input, or as much of it as fits. At its end, nothing. */
  read(mostBytes: number): Uint8Array {
    if (!this.isPiped && !this.piped?.length) return this.channel.read(mostBytes);
    const rest = this.piped ?? new TextEncoder().encode(this.task.steps[this.step]?.stdin);
    const most = rest.subarray(0, mostBytes);
    const line = most.subarray(0, most.indexOf(10) + 1 || undefined);
    this.piped = rest.subarray(line.length);
    return line;
  }

  /** Whether an end of input is one that the step means, rather than a lack of further lines. */
  takeEndOfInput(): boolean {
    return this.endsOfInput++ < (this.task.steps[this.step]?.endsOfInput ?? 0);
  }

  endStep(ending: Ending): void {
    const { steps } = this.task;
    const goesOn = ending.kind === "returned" || ending.kind === "threw";
    if (!goesOn || this.step === steps.length - 1) this.end(ending);
    if (this.ended) return;
    this.channel.report({ type: "step", ending });
    if (steps[this.step++]?.pauses) this.channel.read(16);
    this.endsOfInput = 0;
    this.linesAsked = 0;
    this.piped = undefined;
  }

  /** Ends the task from inside the student's code. */
  abort(ending: Ending): never {
    this.end(ending);
    throw TASK_ENDED;
  }

  end(ending: Ending): void {
    if (this.ended) return;
    this.ended = true;
    const { channel, helperCalls, abandoned, trace, loading } = this;
    // The runner may type as soon as it hears of the end, so the host must be ready by then.
    const needsNewHost = !this.readyHost();
    if (loading?.statement) channel.report({ type: "loading", statement: loading.statement });
    channel.report({
      type: "end",
      ending,
      needsNewHost,
      helperCalls,
      abandoned,
      unusedStubs: [...this.unusedStubs],
      loads: this.loads.size > 0 ? [...this.loads.values()] : undefined,
      trace,
    });
    if (needsNewHost) channel.close();
    this.settle();
  }
}
