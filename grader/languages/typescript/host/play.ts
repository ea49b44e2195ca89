/** Runs a job's one program on the user's own terminal, with nothing hooked, stubbed or limited. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Job, Task } from "../../../model/running/protocol.js";
import { formatPlace } from "../../../model/source/place.js";
import type { Code } from "../code.js";
import { describeThrown } from "./errors.js";
import { Loader } from "./loader.js";
import { stackOf, useStudentStacks } from "./stack.js";

const job = JSON.parse(readFileSync(process.argv[2] ?? "", "utf8")) as Job<Code>;
const { entry, steps } = job.tasks[0] as Task;
const { action } = steps[0];

useStudentStacks(job.code);
process.argv = [
  process.execPath,
  join(job.root, entry),
  ...(action.kind === "program" ? action.argv : []),
];
process.on("uncaughtException", crash);
process.on("unhandledRejection", crash);

new Loader(job, {
  main: entry,
  enter: () => true,
  abandon: (error) => {
    throw error;
  },
  unpack: (value) => value,
  literal: (text) => text,
  thrown: (error) => error,
  caught: () => {},
  at: () => {},
  lap: () => 0,
  onHelper: () => {},
  onLibrary: () => {},
  onLoad: () => {},
})
  .load(entry, crash)
  .catch(crash);

function crash(error: unknown): never {
  const { name, message } = describeThrown(error);
  // Whoever read the output has gone, or readline is passing on a Ctrl-C.
  if (/^(EPIPE|ABORT_ERR)$/.test(String((error as { code?: string } | undefined)?.code)))
    process.exit(0);
  const frames = stackOf(error).map((place) => `    at ${formatPlace(place)}\n`);
  process.stderr.write(`\n${[name, message].filter(Boolean).join(": ")}\n${frames.join("")}`);
  process.exit(1);
}
