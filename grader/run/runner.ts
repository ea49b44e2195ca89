import type { WorkCopy } from "../model/files.js";
import type { Inspection } from "../model/language.js";
import { type Ending, lastEnding, type Observation } from "../model/running/observation.js";
import type { SuspectLoops } from "../model/running/protocol.js";
import { formatPlace, type Place } from "../model/source/place.js";
import { groupBy } from "../support/collections.js";
import type { Executor, WorkspaceSetup } from "./executor.js";
import { type Batch, nextBatch } from "./isolation.js";
import { JobRunner } from "./job-runner.js";
import { StuckStatements } from "./loading.js";
import type { Script } from "./script.js";
import type { Standby } from "./standby.js";

export interface RunOptions {
  executor: Executor;
  /** Give every case a process of its own, even where they could share one. */
  isolate?: boolean;
}

/** Says whether the remaining scripts can be left out. */
export type Enough = (observation: Observation, script: Script) => boolean;

/** After this many scripts have slept to their limit, the rest sleep side by side. */
const MOST_SLEEPERS_IN_TURN = 2;
const SLEEPING_LANES = 8;
/** Suspect loops share this much of one case's time, so that a long but finite one can finish. */
const SHARE_FOR_SUSPECTS = 0.25;

interface Run {
  inspection: Inspection;
  /** With the number of suspect loops that were known as it ran. */
  results: Map<Script, { observation: Observation; suspects: number }>;
  size: number;
  enough?: Enough;
}

/** Runs scripts against one work copy, so that their order changes nothing that they show. */
export class Runner {
  readonly close: () => void;
  private readonly setup: WorkspaceSetup;
  readonly options: RunOptions;
  /** With a standby, hidden scripts have the second, so that neither host need ever be replaced. */
  private readonly lanes: JobRunner[];
  private readonly stuck = new StuckStatements();
  private readonly suspects: Place[] = [];
  private sleepers = 0;

  constructor(
    setup: WorkspaceSetup,
    { executor, isolate }: RunOptions,
    standby?: Standby,
    lanes?: JobRunner[],
  ) {
    this.setup = setup;
    this.options = { executor, isolate };
    const { language, packages, limits } = setup;
    const keyOf = (lane: number): string => JSON.stringify([lane, language.id, packages, limits]);
    this.lanes = standby
      ? [0, 1].map((lane) => standby.take(keyOf(lane)) ?? this.openLane())
      : (lanes ?? [this.openLane()]);
    this.close = () => {
      for (const [index, lane] of this.lanes.entries())
        if (standby) standby.keep(keyOf(index), lane);
        else lane.close();
    };
  }

  /** For another copy of the same work, on the same hosts. The two must take turns. */
  withCopy(copy: WorkCopy): Runner {
    return new Runner({ ...this.setup, copy }, this.options, undefined, this.lanes);
  }

  /** Hosts then start up now, and not when a script needs one. */
  standBy(): void {
    for (const lane of this.lanes) lane.standBy();
  }

  /** One observation for each script, in order. With `enough`, the list may stop short. */
  async run(inspection: Inspection, scripts: Script[], enough?: Enough): Promise<Observation[]> {
    const run: Run = { inspection, results: new Map(), size: scripts.length, enough };
    let pending = scripts.toSorted((a, b) => Number(a.hidden ?? 0) - Number(b.hidden ?? 0));
    while (pending.length > 0) {
      const shares = groupBy(pending, ({ hidden }) => this.lanes.at(hidden ? -1 : 0) as JobRunner);
      await allOver([...shares].map(([lane, share]) => this.work(lane, share, run)));
      // Whatever ran before a loop became suspect is held to the same rule as what ran after.
      pending = enough ? [] : pending.filter((script) => this.isOutdated(script, run));
    }
    return scripts.flatMap((script) => run.results.get(script)?.observation ?? []);
  }

  private isOutdated(script: Script, { results }: Run): boolean {
    const result = results.get(script);
    if (!result || result.suspects === this.suspects.length) return false;
    return !["looped", "over-limit"].includes(lastEnding(result.observation).kind);
  }

  private openLane(): JobRunner {
    return new JobRunner(this.options.executor.openWorkspace(this.setup));
  }

  /** Takes scripts off `pending` until none is left. */
  private async work(lane: JobRunner, pending: Script[], run: Run): Promise<void> {
    const { code, isolation, trialIsolation = isolation } = run.inspection;
    const { isolate = false } = this.options;
    while (pending.length > 0) {
      if (this.sleepers >= MOST_SLEEPERS_IN_TURN && this.lanes.includes(lane) && !run.enough)
        return this.workSideBySide(pending, run);
      const needed = pending[0]?.task.trial ? trialIsolation : isolation;
      const batch = nextBatch(pending as Batch["scripts"], this.setup.copy, needed, isolate);
      const settings = { code, suspects: this.suspectLoops(run) };
      const isLast = batch.scripts.length === pending.length;
      for await (const conversation of lane.run(this.stuck.inform(batch), settings, isLast)) {
        const script = pending[0] as Script;
        if (this.stuck.learn(script, conversation)) break;
        pending.shift();
        const abandoned = [...this.stuck.of(script), ...conversation.observation.abandoned];
        const observation = { ...conversation.observation, abandoned };
        run.results.set(script, { observation, suspects: settings.suspects?.loops.length ?? 0 });
        if (run.enough?.(observation, script)) return;
        if (this.learnFrom(lastEnding(observation))) break;
      }
    }
  }

  /** Sleep takes no processor, so each case keeps its whole limit and the wait is shared. */
  private async workSideBySide(pending: Script[], run: Run): Promise<void> {
    const shares = groupBy(pending, (script) => pending.indexOf(script) % SLEEPING_LANES);
    const work = async (share: Script[]): Promise<void> => {
      const lane = this.openLane();
      await this.work(lane, share, run).finally(() => lane.close());
    };
    await allOver([...shares.values()].map(work));
  }

  private suspectLoops({ size }: Run): SuspectLoops | undefined {
    const { loopRounds: rounds, cpuSeconds } = this.setup.limits;
    if (rounds === undefined || this.suspects.length === 0) return undefined;
    return {
      loops: [...this.suspects],
      rounds,
      cpuSeconds: (cpuSeconds * SHARE_FOR_SUSPECTS) / size,
    };
  }

  /** Returns whether the next job is to know something that this one does not. */
  private learnFrom(ending: Ending): boolean {
    if (ending.kind === "over-limit" && ending.limit === "wall") this.sleepers++;
    if (ending.kind !== "looped" || this.setup.limits.loopRounds === undefined) return false;
    if (this.suspects.some((loop) => formatPlace(loop) === formatPlace(ending.loop))) return false;
    this.suspects.push(ending.loop);
    return true;
  }
}

/** A failure is thrown only once no lane is still running. */
async function allOver(lanes: Promise<void>[]): Promise<void> {
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
}
