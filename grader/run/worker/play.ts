/**
 * Lets a person play a program in a worker, which cannot wait for a key. So for each answer it is run
 * again from its start, with the same chance and the same clock, up to its next question.
 */

import { NO_MORE_INPUT } from "../../model/running/dialogue.js";
import type { Ending } from "../../model/running/observation.js";
import type { Task } from "../../model/running/protocol.js";
import type { CompiledWork } from "../../model/work.js";
import { typedAhead } from "../script.js";
import { type Workers, workerExecutor } from "./executor.js";

export interface Game {
  entry: string;
  argv: string[];
  seed: number;
  startedAt: number;
  answers: { typed: string; at: number }[];
}

export interface Replay {
  /** A string is what it printed. */
  events: (string | { typed: string } | { seconds: number })[];
  /** With none, it waits for the next answer. */
  ending?: Ending;
}

const MOST_OUTPUT_BYTES = 200_000;
const LONGEST_SLEEP_SECONDS = 3600;

export async function replay(
  { work, copy, packages, inspection }: CompiledWork,
  { entry, argv, seed, startedAt, answers }: Game,
  workers: Workers,
): Promise<Replay> {
  const events: Replay["events"] = [];
  const typed = answers.map((answer) => answer.typed);
  const lines = answers.filter((answer) => answer.typed !== NO_MORE_INPUT);
  const times = [startedAt, ...lines.map(({ at }) => at)];
  const game = { times, onSleep: (seconds: number) => events.push({ seconds }) };
  const limits = { ...work.assignment.limits, wallSeconds: LONGEST_SLEEP_SECONDS };
  const host = workerExecutor({ ...workers, game })
    .openWorkspace({ language: work.language, packages, copy, limits })
    .startHost();
  const action = { kind: "program" as const, argv };
  const endsOfInput = answers.length - lines.length;
  const steps: Task["steps"] = [{ action, endsOfInput, typedAhead: typedAhead(typed) }];
  const task = {
    entry,
    steps,
    stubs: [],
    replace: {},
    outputBytes: MOST_OUTPUT_BYTES,
    seed,
    isGame: true,
  };
  host.run({ code: inspection.code, isolation: "process", tasks: [task] });

  let waiting: Replay | undefined;
  try {
    for (;;) {
      const event = await host.next();
      if (typeof event === "string") events.push(event);
      else if (event.type === "end" || event.type === "killed")
        return waiting ?? { events, ending: event.ending };
      else if (event.type === "wait") {
        const answer = typed.shift();
        // What it does from here on, it does for want of an answer.
        if (answer === undefined) waiting ??= { events: [...events] };
        else events.push({ typed: answer });
      }
    }
  } finally {
    host.kill();
  }
}
