import { type Conversation, converse } from "./conversation.js";
import type { Host, JobRequest, Workspace } from "./executor.js";
import { type Batch, canShareHost, leavesHostAsNew } from "./isolation.js";

/** Runs jobs in one workspace, one at a time. */
export class JobRunner {
  /** The host that waits for a job, with the last batch that it ran unless it is new. */
  private idle?: { host: Host; last?: Batch };

  constructor(private readonly workspace: Workspace) {}

  /** Yields each script's conversation, for as long as the host lasts. */
  async *run(
    batch: Batch,
    settings: Pick<JobRequest, "code" | "suspects">,
    isLastBatch: boolean,
  ): AsyncGenerator<Conversation> {
    const { workspace } = this;
    const { copy, isolation, scripts } = batch;
    const host = this.takeHost(batch);
    let isReusable = false;
    try {
      workspace.restore(copy);
      if (scripts[0].files) workspace.give(scripts[0].files.given, scripts[0].task.entry);
      host.run({ ...settings, isolation, tasks: scripts.map(({ task }) => task) });
      // The next process starts up while this one works.
      if (isolation === "process" && !isLastBatch) this.replaceHost();
      for (const script of scripts) {
        const conversation = await converse(host, script, workspace);
        isReusable = !conversation.needsNewHost && script === scripts.at(-1);
        yield withoutRoot(conversation, workspace.root);
        if (conversation.needsNewHost) return;
      }
    } finally {
      if (isReusable) this.idle = { host, last: batch };
      else host.kill();
    }
  }

  /** Has a host ready for a new copy of the work. */
  standBy(): void {
    const { idle } = this;
    if (!idle || (idle.last && !leavesHostAsNew(idle.last))) this.replaceHost();
  }

  close(): void {
    this.idle?.host.kill();
    this.workspace.close();
  }

  private takeHost(next: Batch): Host {
    const { idle } = this;
    const isFit = idle && (!idle.last || canShareHost(idle.last, next));
    const host = isFit ? idle.host : this.replaceHost();
    this.idle = undefined;
    return host;
  }

  private replaceHost(): Host {
    this.idle?.host.kill();
    this.idle = { host: this.workspace.startHost() };
    return this.idle.host;
  }
}

/** The folder's name is random, and a grade must repeat. */
function withoutRoot(conversation: Conversation, root: string): Conversation {
  const text = JSON.stringify(conversation);
  return text.includes(root) ? JSON.parse(text.replaceAll(root, ".")) : conversation;
}
