import { needsLoading } from "../model/course/case.js";
import { type Abandoned, lastEnding } from "../model/running/observation.js";
import type { Conversation } from "./conversation.js";
import type { Batch } from "./isolation.js";
import type { Script } from "./script.js";

/** A file may have this many top-level statements that never finish. */
const MOST_SKIPPED = 8;

/**
 * Remembers the top-level statements that were seen not to finish. The case that met one is run
 * again without it, so every case that loads the file in the same way gets the same file.
 */
export class StuckStatements {
  private readonly found = new Map<string, Abandoned[]>();

  /** The batch, with each script told what to skip. */
  inform(batch: Batch): Batch {
    const announced = new Set<string>();
    const scripts = batch.scripts.map((script) => {
      if (!needsLoading(script.task.steps[0].action)) return script;
      const key = keyOf(script);
      const announces = !announced.has(key) && !script.task.trial?.edits.length;
      announced.add(key);
      const skipped = this.found.get(key)?.map(({ at }) => at);
      return { ...script, task: { ...script.task, skipped, announces } };
    });
    return { ...batch, scripts: scripts as Batch["scripts"] };
  }

  /** Returns whether the script is worth another try. */
  learn(script: Script, { stuckAt, observation }: Conversation): boolean {
    const known = this.of(script);
    // What an edit does to loading says nothing of the file itself.
    if (!stuckAt || script.task.trial?.edits.length || known.length >= MOST_SKIPPED) return false;
    this.found.set(keyOf(script), [...known, { at: stuckAt, ending: lastEnding(observation) }]);
    return true;
  }

  of(script: Script): Abandoned[] {
    const isLoaded = this.found.size > 0 && needsLoading(script.task.steps[0].action);
    return (isLoaded && this.found.get(keyOf(script))) || [];
  }
}

/** All that loading can depend on. What a hidden script showed is told to no other kind. */
function keyOf({ task: { entry, stubs, replace, seed }, files, hidden }: Script): string {
  return JSON.stringify([entry, stubs, replace, seed, files?.given, hidden]);
}
