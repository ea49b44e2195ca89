import type { JobRunner } from "./job-runner.js";

/**
 * Keeps one student's hosts running between gradings, as `--watch` does from save to save. They end
 * with the process.
 */
export class Standby {
  private readonly idle = new Map<string, JobRunner>();

  take(key: string): JobRunner | undefined {
    const jobRunner = this.idle.get(key);
    this.idle.delete(key);
    return jobRunner;
  }

  keep(key: string, jobRunner: JobRunner): void {
    this.take(key)?.close();
    jobRunner.standBy();
    this.idle.set(key, jobRunner);
  }
}
