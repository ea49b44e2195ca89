import type { Observation } from "../../../model/observation.js";
import type { Task } from "../../../model/protocol.js";
import { seededRandom } from "../../../support/random.js";
import { toValue } from "./values.js";

/** Seeds chance for one task. Returns what stubs a provided module's functions, and notes those that draw on chance. */
export function controlChance(task: Task, chance: Observation["chance"]): (exports: Record<string, unknown>) => void {
  const random = seededRandom(task.seed);
  let draws = 0;
  let depth = 0;
  Math.random = () => {
    draws++;
    return random();
  };

  const calls = new Map<object, number>();
  const stubbed = (stub: Task["stubs"][number]): unknown => {
    const count = calls.get(stub) ?? 0;
    calls.set(stub, count + 1);
    return structuredClone(stub.results[Math.min(count, stub.results.length - 1)]) ?? undefined;
  };
  const watched = (name: string, helper: (...args: unknown[]) => unknown, args: unknown[]): unknown => {
    const before = draws;
    depth++;
    try {
      const result = helper(...args);
      // Only the helper that the program itself called can be stubbed later.
      if (draws > before && depth === 1 && (chance[name]?.length ?? 0) < MOST_NOTED) {
        chance[name] = [...(chance[name] ?? []), toValue(result)];
      }
      return result;
    } finally {
      depth--;
    }
  };

  return (exports) => {
    for (const [name, helper] of Object.entries(exports)) {
      if (typeof helper !== "function" || /^class\b/.test(String(helper))) continue;
      const stub = task.stubs.find(({ names }) => names.includes(name));
      const replacement = (...args: unknown[]): unknown =>
        stub ? stubbed(stub) : watched(name, helper as (...args: unknown[]) => unknown, args);
      Reflect.defineProperty(exports, name, { value: replacement, enumerable: true });
    }
  };
}

const MOST_NOTED = 1000;
