import type { SeenLine } from "../model/running/dialogue.js";
import type { Task } from "../model/running/protocol.js";
import type { Content } from "../model/values/expected.js";

/** A task, and whoever sits at its keyboard. A script may be run more than once. */
export interface Script {
  task: Task;
  /** The line to type, or nothing when there is no more. */
  answer(question: Question): string | undefined | Promise<string | undefined>;
  /** It never shares a job with a script that is not, since a program could read the job. */
  hidden?: boolean;
  /** For a script that needs a working folder of its own. */
  files?: ScriptFiles;
}

export interface Question {
  step: number;
  /** How many lines that step has been given so far. */
  answered: number;
  dialogue(): SeenLine[];
}

export interface ScriptFiles {
  given: Record<string, Content>;
  /** To be read after each step: these, or with `changed` all that the program made or changed. */
  watched: string[] | "changed";
}
