import type { Order, Report, Thread } from "../../model/running/worker.js";

/** Time is counted in ticks, so that a closed laptop or a busy grader runs none of it down. */
const TICK_SECONDS = 0.25;

/** One worker with a language's host in it. Orders can be sent while it is still starting. */
export class HostWorker {
  isStopped = false;
  private readonly thread: Promise<Thread>;
  /** Latest first. */
  private unread: Report[] = [];
  private wake?: () => void;

  constructor(start: () => Promise<Thread>) {
    this.thread = start().then((thread) => {
      thread.port.onmessage = ({ data }: MessageEvent<Report[]>) => this.receive(data);
      return thread;
    });
    this.thread.catch((error) => this.receive([{ type: "failure", message: String(error) }]));
  }

  send(order: Order): void {
    this.thread.then(({ port }) => port.postMessage(order)).catch(() => {});
  }

  /** Nothing, once `deadline` has run down or the worker has been stopped. */
  async next(deadline: { seconds: number }): Promise<Report | undefined> {
    while (this.unread.length === 0 && deadline.seconds > 0 && !this.isStopped)
      await new Promise<void>((resume) => {
        const timer = setTimeout(() => {
          deadline.seconds -= TICK_SECONDS;
          resume();
        }, TICK_SECONDS * 1000);
        this.wake = () => resume(clearTimeout(timer));
      });
    return this.unread.pop();
  }

  stop(): void {
    this.isStopped = true;
    this.wake?.();
    this.thread.then((thread) => thread.stop()).catch(() => {});
  }

  private receive(reports: Report[]): void {
    this.unread = reports.reverse().concat(this.unread);
    this.wake?.();
  }
}
