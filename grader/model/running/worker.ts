/**
 * How the runner talks to a host in a browser's worker. The messages of `protocol.ts` are the same.
 * But such a host cannot wait for a key, so its input is typed ahead. Nor can it be interrupted, so
 * it is told to run each task of a job.
 */

import type { HostMessage, Job } from "./protocol.js";

/** Every file of a working folder, by its path. */
export type FolderContents = Map<string, Uint8Array>;

export type Order =
  /** The first order. What it holds is the language's own affair. */
  | { type: "set-up"; setup: unknown }
  | JobOrder
  /** Run the job's next task, with this much processor time in place of the job's. */
  | { type: "task"; cpuSeconds: number };

export interface JobOrder {
  type: "job";
  job: Job;
  /** As each task is to find them. */
  files: FolderContents;
  /** How long a task may sleep. Sleep takes no time here: it only moves the clock on. */
  wallSeconds: number;
  /** For a game that is run again with each answer: when it began, and when each was given. */
  times?: number[];
}

export interface Usage {
  seconds: number;
  megabytes: number;
}

/** They come in lists. A string is what the program printed. */
export type Report =
  | string
  | HostMessage
  /** The folder has changed. It comes before each message at which the runner may read it. */
  | { type: "files"; files: FolderContents }
  | { type: "slept"; seconds: number }
  /** It comes just before `end`. */
  | ({ type: "used" } & Usage)
  /** A failure of ours. */
  | { type: "failure"; message: string };

/** A worker, from outside. */
export interface Thread {
  port: MessagePort;
  stop(): void;
}
