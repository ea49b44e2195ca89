/** The Python host in a browser's worker: this drives `host/worker/server.py`, and answers its device. */

import { latin1fromString } from "@exodus/bytes/single-byte.js";
import { dirname } from "pathe";
import { leaving } from "../../../model/running/observation.js";
import type { HostMessage } from "../../../model/running/protocol.js";
import type { FolderContents, JobOrder } from "../../../model/running/worker.js";
import { realSeconds, useOwnClock } from "../../worker/clock.js";
import { useTerminalsLocale } from "../../worker/locale.js";
import { RunnerLine, type WorkerLanguage } from "../../worker/runner-line.js";
import {
  Interpreter,
  type Pyodide,
  type PyodideFiles,
  type Snapshot,
  startPyodide,
} from "./pyodide.js";
import type { PythonFacts } from "./python-facts.js";
import { WorkingFolder } from "./working-folder.js";

export interface PythonSetup extends PyodideFiles {
  /** The source of the package `grade_host`, by path. */
  host: Record<string, string>;
  python: PythonFacts;
}

/** What the server writes to its device. A string is output. */
type Piece =
  | string
  | HostMessage
  /** To have the memory kept as this call leaves it, and to end the task at once. */
  | { type: "keep" | "exit" | "wrote" }
  | { type: "sleep"; seconds: number };

const EXITED = Symbol("the task has exited");
/** Among the built-ins, since our calls run in `__main__`, which a program replaces. */
const SERVER = "__grade_server__";
const SIGPROF = 27;
const TICK_SECONDS = 0.02;

export function serve(port: MessagePort): void {
  const host = new PythonHost();
  host.line = new RunnerLine(port, host);
}

class PythonHost implements WorkerLanguage<PythonSetup> {
  line!: RunnerLine;
  private pyodide!: Pyodide;
  private python!: Interpreter;
  private folder!: WorkingFolder;
  /** The memory as each job finds it, and as each of this job's tasks does. */
  private forJobs!: Snapshot;
  private forTasks?: Snapshot;
  private mustKeep = false;
  private task = { hasEnded: true, hasOverslept: false, startingBytes: 0 };
  private errors = "";

  async setUp({ host, python, ...files }: PythonSetup): Promise<void> {
    useOwnClock();
    useTerminalsLocale();
    this.pyodide = await startPyodide(files);
    this.python = new Interpreter(this.pyodide);
    this.pyodide.setStderr({ batched: (text) => this.noteError(text) });
    for (const [path, text] of Object.entries(host)) this.write(`grade_host/${path}`, text);
    this.write("python.json", JSON.stringify(python));
    this.openDevice();
    this.raiseSignals();
    this.call(`import sys
sys.path[0] = "/host"
import grade_host.worker
del sys.path[0]
from grade_host.worker.server import Server
vars(sys.modules["builtins"])["${SERVER}"] = Server()`);
    this.folder = new WorkingFolder(this.pyodide.FS);
    this.forJobs = this.python.snapshot();
  }

  takeJob({ job, files }: JobOrder): void {
    this.python.restore(this.forJobs);
    this.folder.give(job.root, files);
    this.write("job.json", JSON.stringify(job));
    this.forJobs = this.call(`${SERVER}.preload()`) ?? this.forJobs;
    this.forTasks = this.call(`${SERVER}.load()`);
  }

  runTask(index: number, cpuSeconds: number): void {
    this.folder.restore();
    this.task = { hasEnded: false, hasOverslept: false, startingBytes: this.python.usedBytes() };
    try {
      this.call(`${SERVER}.run(${index}, ${cpuSeconds})`);
    } catch (error) {
      if (this.forTasks) this.python.restore(this.forTasks);
      if (this.task.hasEnded) return;
      if (!/stack|recursion/i.test(String(error))) throw error;
      const ending = leaving("Your program's calls go deeper than this browser allows.");
      const notes = { abandoned: [], helperCalls: [], unusedStubs: [] };
      this.line.report({ type: "end", ending, needsNewHost: true, ...notes });
    }
  }

  changedFolder(): FolderContents | undefined {
    return this.folder.isChanged ? this.folder.contents() : undefined;
  }

  megabytes(): number {
    return (this.python.usedBytes() - this.task.startingBytes) / 2 ** 20;
  }

  /** Gives the memory afterwards, if the server asks to have it kept. */
  private call(code: string): Snapshot | undefined {
    this.mustKeep = false;
    this.errors = "";
    if (!this.python.run(code)) throw new Error(`Python's host failed. ${this.errors}`);
    return this.mustKeep ? this.python.snapshot() : undefined;
  }

  private noteError(text: string): void {
    this.errors = `${this.errors}\n${text}`.slice(-1000);
  }

  private write(name: string, text: string): void {
    this.pyodide.FS.mkdirTree(dirname(`/host/${name}`));
    this.pyodide.FS.writeFile(`/host/${name}`, text);
  }

  private take(piece: Piece): void {
    if (typeof piece === "string") this.line.write(latin1fromString(piece));
    else if (piece.type === "exit") throw EXITED;
    else if (piece.type === "keep") this.mustKeep = true;
    else if (piece.type === "wrote") this.folder.isChanged = true;
    else if (piece.type === "sleep") this.task.hasOverslept = !this.line.sleep(piece.seconds);
    else {
      this.task.hasEnded ||= piece.type === "end";
      this.line.report(piece as HostMessage);
    }
  }

  private openDevice(): void {
    const { FS } = this.pyodide;
    const device = FS.makedev(100, 0);
    FS.registerDevice(device, {
      read: (_stream: unknown, memory: Int8Array, offset: number) => {
        const { hasOverslept } = this.task;
        const status = { seconds: realSeconds(), megabytes: this.megabytes(), hasOverslept };
        const bytes = latin1fromString(JSON.stringify(status));
        memory.set(bytes, offset);
        return bytes.length;
      },
      write: (_stream: unknown, memory: Int8Array, offset: number, length: number) => {
        const text = new TextDecoder().decode(memory.subarray(offset, offset + length));
        for (const piece of JSON.parse(text) as Piece[]) this.take(piece);
        return length;
      },
    } as never);
    FS.mkdev("/dev/host", 0o666, device);
  }

  /** Python reads the first cell of a buffer that is meant to be shared. Here that looks at the clock. */
  private raiseSignals(): void {
    let next = 0;
    const buffer = {
      get 0(): number {
        if (realSeconds() < next) return 0;
        next = realSeconds() + TICK_SECONDS;
        return SIGPROF;
      },
      set 0(_cleared: number) {},
    };
    this.pyodide.setInterruptBuffer(buffer as unknown as Int32Array);
  }
}
