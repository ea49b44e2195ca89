/** A worker host's line to the runner, as `model/running/worker.ts` describes it. */

import { messageOf } from "../../model/errors.js";
import type { HostMessage } from "../../model/running/protocol.js";
import type { FolderContents, JobOrder, Order, Report } from "../../model/running/worker.js";
import { advanceClock, clockTime, realSeconds, setClock } from "./clock.js";

/** What a language does at each order, and what the line asks of it. */
export interface WorkerLanguage<Setup> {
  setUp(setup: Setup): void | Promise<void>;
  takeJob(order: JobOrder): void;
  runTask(index: number, cpuSeconds: number): void | Promise<void>;
  /** Nothing, if the task has changed no file. */
  changedFolder(): FolderContents | undefined;
  megabytes(): number;
}

export class RunnerLine {
  private order?: JobOrder;
  private taken = 0;
  private unsent: Report[] = [];
  private decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  private startedAt = 0;
  private slept = 0;
  private answers = 0;

  constructor(
    private readonly port: MessagePort,
    private readonly language: WorkerLanguage<never>,
  ) {
    let busy = Promise.resolve();
    port.onmessage = ({ data }: MessageEvent<Order>) => {
      busy = busy
        .then(() => this.obey(data))
        .catch((error) => this.send({ type: "failure", message: messageOf(error) }));
    };
  }

  write(bytes: Uint8Array): void {
    this.unsent.push(this.decoder.decode(bytes, { stream: true }));
  }

  report(message: HostMessage): void {
    const { type } = message;
    if (type === "begin") this.begin();
    const isAnswered = type === "wait" && message.isAnswered;
    if (isAnswered) this.setClockTo(++this.answers);
    const mayBeRead = type === "step" || type === "end" || (type === "wait" && !isAnswered);
    const files = mayBeRead ? this.language.changedFolder() : undefined;
    if (files) this.unsent.push({ type: "files", files });
    if (type === "end") {
      const seconds = realSeconds() - this.startedAt;
      this.unsent.push({ type: "used", seconds, megabytes: this.language.megabytes() });
    }
    // What is unsent is lost if the worker has to be stopped. A trial's dialogue is then of no use.
    const isTrial = this.order?.job.tasks[this.taken - 1]?.trial !== undefined;
    if (type === "origin" || (isAnswered && isTrial)) this.unsent.push(message);
    else this.send(message);
  }

  /** Moves the clock on. Returns whether the task may sleep so long. */
  sleep(seconds: number): boolean {
    advanceClock(seconds * 1000);
    this.slept += seconds;
    if (this.order?.times) this.unsent.push({ type: "slept", seconds });
    return this.slept <= (this.order?.wallSeconds ?? 0);
  }

  private begin(): void {
    this.decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    [this.startedAt, this.slept, this.answers] = [realSeconds(), 0, 0];
    setClock(this.order?.times?.[0]);
  }

  private setClockTo(answer: number): void {
    const time = this.order?.times?.[answer];
    if (time !== undefined) advanceClock(Math.max(time - clockTime(), 0));
  }

  private obey(order: Order): void | Promise<void> {
    if (order.type === "set-up") return this.language.setUp(order.setup as never);
    if (order.type === "task") return this.language.runTask(this.taken++, order.cpuSeconds);
    [this.order, this.taken] = [order, 0];
    return this.language.takeJob(order);
  }

  private send(last: Report): void {
    const reports = [...this.unsent, last];
    this.unsent = [];
    this.port.postMessage(reports);
  }
}
