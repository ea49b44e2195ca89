import type { Limits } from "../model/course/assignment.js";
import type { WorkCopy } from "../model/files.js";
import type { Inspection, Launcher } from "../model/language.js";
import {
  type Abandoned,
  type Ending,
  lastEnding,
  type Observation,
} from "../model/running/observation.js";
import type { SuspectLoops } from "../model/running/protocol.js";
import { formatPlace, type Place } from "../model/source/place.js";
import { groupBy } from "../support/collections.js";
import { type Containment, Driver, type JobSettings } from "./driver.js";
import { StuckStatements } from "./loading.js";
import type { Standby } from "./pty/standby.js";
import type { Script } from "./script.js";

export interface RunOptions extends Containment {
  /** Give every case a process of its own, even where they could share one. */
  isolate?: boolean;
}

/** Says whether the remaining scripts can be left out. */
export type Enough = (observation: Observation, script: Script) => boolean;

/** After this many scripts have slept to their limit, the rest sleep side by side. */
const PATIENCE = 2;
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
  private readonly newDriver: () => Driver;
  /** With a standby, secret scripts have the second, so that neither host need ever be replaced. */
  private readonly drivers: Driver[];
  readonly close: () => void;
  private readonly limits: Limits;
  private readonly isolate: boolean;
  private readonly stuck = new StuckStatements();
  private readonly suspects: Place[] = [];
  private sleepers = 0;

  constructor(
    copy: WorkCopy,
    launcher: Launcher,
    limits: Limits,
    options: RunOptions = {},
    standby?: Standby,
  ) {
    this.newDriver = () => new Driver(copy, launcher, limits, options);
    const keyOf = (lane: number): string => JSON.stringify([lane, launcher, limits]);
    this.drivers = standby
      ? [0, 1].map((lane) => standby.take(keyOf(lane))?.change(copy) ?? this.newDriver())
      : [this.newDriver()];
    this.close = () => {
      for (const [lane, driver] of this.drivers.entries())
        if (standby) standby.keep(keyOf(lane), driver);
        else driver.close();
    };
    this.limits = limits;
    this.isolate = options.isolate ?? false;
  }

  /** One observation for each script, in order. With `enough`, the list may stop short. */
  async run(inspection: Inspection, scripts: Script[], enough?: Enough): Promise<Observation[]> {
    const run: Run = { inspection, results: new Map(), size: scripts.length, enough };
    let pending = scripts.toSorted((a, b) => Number(a.secret ?? 0) - Number(b.secret ?? 0));
    while (pending.length > 0) {
      const lanes = groupBy(pending, ({ secret }) => this.drivers.at(secret ? -1 : 0) as Driver);
      await allOver([...lanes].map(([driver, own]) => this.work(driver, own, run)));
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

  /** Takes scripts off `pending` until none is left. */
  private async work(driver: Driver, pending: Script[], run: Run): Promise<void> {
    const { code } = run.inspection;
    const isTrial = pending[0]?.task.trial !== undefined;
    const needed = this.isolate ? "process" : run.inspection.isolation;
    const isolation = isTrial && needed === "process" ? "reset" : needed;
    const [warm, traceless] = [isolation !== "process", isolation === "reload" && !isTrial];
    while (pending.length > 0) {
      if (this.sleepers >= PATIENCE && this.drivers.includes(driver) && !run.enough)
        return this.workSideBySide(pending, run);
      const batch = nextBatch(pending, warm);
      const settings: JobSettings = {
        code,
        isolation,
        traceless,
        suspects: this.suspectLoops(run),
      };
      const more = batch.length < pending.length;
      for await (const conversation of driver.perform(this.stuck.inform(batch), settings, more)) {
        const script = pending[0] as Script;
        if (this.stuck.learn(script, conversation)) break;
        pending.shift();
        const observation = withSkipped(conversation.observation, this.stuck.of(script));
        run.results.set(script, { observation, suspects: settings.suspects?.loops.length ?? 0 });
        if (run.enough?.(observation, script)) return;
        if (this.learnFrom(lastEnding(observation))) break;
      }
    }
  }

  /** Sleep takes no processor, so each case keeps its whole limit and the wait is shared. */
  private async workSideBySide(pending: Script[], run: Run): Promise<void> {
    const lanes = groupBy(pending, (script) => pending.indexOf(script) % SLEEPING_LANES);
    const work = async (scripts: Script[]): Promise<void> => {
      const driver = this.newDriver();
      await this.work(driver, scripts, run).finally(() => driver.close());
    };
    await allOver([...lanes.values()].map(work));
  }

  private suspectLoops({ size }: Run): SuspectLoops | undefined {
    const { loopRounds: rounds, cpuSeconds } = this.limits;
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
    if (ending.kind !== "looped" || this.limits.loopRounds === undefined) return false;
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

/** The scripts at the front that can share a job. */
function nextBatch(pending: Script[], warm: boolean): Script[] {
  const [first] = pending;
  if (!warm || first?.files) return pending.slice(0, 1);
  const end = pending.findIndex(({ files, secret }) => files || secret !== first?.secret);
  return pending.slice(0, end < 0 ? undefined : end);
}

function withSkipped(observation: Observation, skipped: Abandoned[]): Observation {
  return { ...observation, abandoned: [...skipped, ...observation.abandoned] };
}
