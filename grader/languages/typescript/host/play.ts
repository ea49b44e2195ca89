/** Runs a job's one program on the user's own terminal, with nothing hooked, stubbed or limited. */

import { readFileSync } from "node:fs";
import { formatPlace } from "../../../model/source/place.js";
import { CRASHED } from "../code.js";
import { describeThrown } from "./errors.js";
import { Loader, type Supervisor } from "./modules/loader.js";
import { startFile } from "./modules/start-file.js";
import { nodePlatform } from "./node/platform.js";
import { usePlatform } from "./platform.js";
import { stackOf } from "./stack.js";

/** Lets a program do as it would with no hooks. */
const UNSUPERVISED: Supervisor = {
  hooksFor: () => ({
    enter: () => true,
    abandon(error) {
      throw error;
    },
    unpack: (value) => value,
    literal: (text) => text,
    thrown: (error) => error,
    caught() {},
    checkLoop: () => 0,
  }),
};

const job = JSON.parse(readFileSync(process.argv[2] ?? "", "utf8"));

usePlatform(nodePlatform);
process.on("uncaughtException", crash);
process.on("unhandledRejection", crash);
startFile(new Loader(job, job.tasks[0], UNSUPERVISED), crash).catch(crash);

function crash(error: unknown): never {
  const { name, message } = describeThrown(error);
  // Whoever read the output has gone, or readline is passing on a Ctrl-C.
  if (/^(EPIPE|ABORT_ERR)$/.test(String((error as { code?: string } | undefined)?.code)))
    process.exit(0);
  (process as NodeJS.EventEmitter).emit(CRASHED, error);
  const frames = stackOf(error).map((place) => `    at ${formatPlace(place)}\n`);
  process.stderr.write(`\n${[name, message].filter(Boolean).join(": ")}\n${frames.join("")}`);
  process.exit(1);
}
