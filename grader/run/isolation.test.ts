import { expect, test } from "vitest";
import type { WorkCopy } from "../model/files.js";
import type { Isolation } from "../model/running/protocol.js";
import { type Batch, canShareHost, nextBatch } from "./isolation.js";
import type { Script } from "./script.js";

const copy: WorkCopy = { files: [], entries: {} };
const SCRIPTS = {
  visible: { task: {} },
  hidden: { task: {}, hidden: true },
  files: { task: {}, files: { given: {}, watched: [] } },
  trial: { task: { trial: {} } },
} as unknown as Record<string, Script>;

function batchOf(kinds: string, needed: Isolation, isolate = false, of = copy): Batch {
  const scripts = kinds.split(" ").map((kind) => SCRIPTS[kind]) as Batch["scripts"];
  return nextBatch(scripts, of, needed, isolate);
}

test.each([
  ["visible visible hidden", "reload", false, "reload", 2],
  ["visible files visible", "reset", false, "reset", 1],
  ["files files", "reload", false, "reload", 1],
  ["visible visible", "process", false, "process", 1],
  ["visible visible", "reload", true, "process", 1],
  ["trial trial", "process", true, "reset", 2],
] as const)(
  "of %s, in code that needs %s (--isolate: %s), a job has isolation %s and %i",
  (kinds, needed, isolate, expected, size) => {
    const { isolation, scripts } = batchOf(kinds, needed, isolate);
    expect([isolation, scripts.length]).toEqual([expected, size]);
  },
);

test("a host goes from visible cases to hidden ones, and never back", () => {
  const [visible, hidden] = [batchOf("visible", "reload"), batchOf("hidden", "reload")];
  expect([canShareHost(visible, hidden), canShareHost(hidden, visible)]).toEqual([true, false]);
});

test.each([
  ["reload", "reload", true],
  ["reset", "reload", false],
  ["reload", "reset", false],
  ["reload", "process", false],
] as const)("after %s, another save that needs %s may have the host: %s", (last, next, may) => {
  const saved = batchOf("visible", next, false, { ...copy });
  expect(canShareHost(batchOf("visible", last), saved)).toBe(may);
});
