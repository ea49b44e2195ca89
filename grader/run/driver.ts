import type { Limits } from "../model/course/assignment.js";
import { needsLoading } from "../model/course/case.js";
import type { WorkCopy } from "../model/files.js";
import type { Launcher } from "../model/language.js";
import { lastEnding } from "../model/running/observation.js";
import type { Job } from "../model/running/protocol.js";
import { type Conversation, converse, type Setting } from "./conversation/converse.js";
import type { Account } from "./pty/account.js";
import { HostProcess, type HostSetup } from "./pty/host-process.js";
import type { Sandbox } from "./pty/sandbox.js";
import { Workspace } from "./pty/workspace.js";
import type { Script } from "./script.js";

export interface Containment {
  sandbox?: Sandbox;
  account?: Account;
}

export type JobSettings = Pick<Job, "code" | "isolation" | "suspects"> & { traceless: boolean };

/** What a host has been given to run. */
interface Past {
  secrets: boolean;
  traceless: boolean;
  /** It was another copy of the work than the present one. */
  otherCopy: boolean;
}

/** One working folder, and the hosts that run in it, one at a time. The first starts at once. */
export class Driver {
  private readonly setup: HostSetup;
  private ready?: HostProcess;
  /** Of the host that is ready, unless it is new. */
  private past?: Past;

  constructor(
    copy: WorkCopy,
    launcher: Launcher,
    limits: Limits,
    { sandbox, account }: Containment,
  ) {
    this.setup = { launcher, workspace: new Workspace(copy, account), limits, sandbox };
    this.ready = new HostProcess(this.setup);
  }

  /**
   * Runs the scripts as one job, for as long as its host lasts. With `more`, others will follow.
   */
  async *perform(
    scripts: Script[],
    settings: JobSettings,
    more: boolean,
  ): AsyncGenerator<Conversation> {
    const host = this.startJob(scripts, settings);
    let reusable = false;
    try {
      // The next process starts up while this one works.
      if (more && settings.isolation === "process") this.ready = new HostProcess(this.setup);
      for (const script of scripts) {
        const conversation = await converse(host, script, this.settingFor(script, host));
        const ending = lastEnding(conversation.observation);
        this.setup.workspace.checkDisk(ending.kind === "over-limit" && ending.limit === "disk");
        reusable = !conversation.needsNewHost && script === scripts.at(-1);
        yield this.withoutRoot(conversation);
        if (conversation.needsNewHost) return;
      }
    } finally {
      if (reusable) this.keep(host, scripts, settings);
      else host.kill();
    }
  }

  /** Has a host ready for another copy of the work. */
  standBy(): void {
    if (this.past?.traceless) this.past.otherCopy = true;
    else if (this.past || !this.ready) this.renew();
  }

  change(copy: WorkCopy): this {
    this.setup.workspace.change(copy);
    return this;
  }

  close(): void {
    this.ready?.kill();
    this.setup.workspace.remove();
  }

  private renew(): HostProcess {
    this.ready?.kill();
    [this.ready, this.past] = [new HostProcess(this.setup), undefined];
    return this.ready;
  }

  private keep(host: HostProcess, scripts: Script[], { traceless = false }: JobSettings): void {
    this.ready = host;
    this.past = { secrets: scripts.some(({ secret }) => secret), traceless, otherCopy: false };
  }

  private takeHost([first]: Script[], { traceless }: JobSettings): HostProcess {
    const { secrets, otherCopy } = this.past ?? {};
    const mustForget = (secrets && !first?.secret) || (otherCopy && !traceless);
    const host = (!mustForget && this.ready) || this.renew();
    [this.ready, this.past] = [undefined, undefined];
    return host;
  }

  private startJob(scripts: Script[], settings: JobSettings): HostProcess {
    const { workspace, limits } = this.setup;
    const host = this.takeHost(scripts, settings);
    try {
      workspace.restore();
      const [first] = scripts;
      if (first?.files) workspace.give(first.files.given, first.task.entry);
      workspace.writeJob({
        ...settings,
        cpuSeconds: limits.cpuSeconds,
        memoryMb: limits.memoryMb,
        token: host.token,
        root: workspace.root,
        tasks: scripts.map(({ task }) => task),
      });
    } catch (error) {
      host.kill();
      throw error;
    }
    host.type("\r");
    return host;
  }

  private settingFor({ task, files }: Script, host: HostProcess): Setting {
    const { workspace, limits, launcher } = this.setup;
    // Loading has a time limit of its own. The host gets a little longer, since it can name a loop.
    const phases = needsLoading(task.steps[0].action) ? 2 : 1;
    return {
      allowance: {
        cpuSeconds: limits.cpuSeconds * phases + 0.5,
        wallSeconds: limits.wallSeconds,
        processes: limits.processes + host.overhead,
        memoryMb: limits.memoryMb,
        isOverfilled: () => workspace.isOverfilled(limits.diskMb),
      },
      outOfMemory: launcher.outOfMemory,
      readFiles: () => (files ? workspace.read(files.watched, task.entry) : {}),
    };
  }

  /** The folder's name is random, and a grade must repeat. */
  private withoutRoot(conversation: Conversation): Conversation {
    const text = JSON.stringify(conversation);
    const { root } = this.setup.workspace;
    return text.includes(root) ? JSON.parse(text.replaceAll(root, ".")) : conversation;
  }
}
