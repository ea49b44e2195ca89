import type { Ending, Limit, NotRun } from "../../model/running/observation.js";
import type { Place } from "../../model/source/place.js";

interface Told {
  /** Words between backticks are code. */
  text: string;
  at?: Place;
  isFine?: boolean;
}

const LIMITS: Record<Limit, string> = {
  lines: "ran for too long",
  cpu: "ran for too long",
  wall: "slept for too long",
  memory: "used too much memory",
  output: "printed too much. See whether a loop never ends",
  processes: "started too many processes",
  disk: "wrote too much",
};

/** How a game ended, in words for its author. */
export function tellEnding(ending: Ending): Told {
  switch (ending.kind) {
    case "threw": {
      const { name, message } = ending.error;
      const error = [name, message].filter(Boolean).join(": ");
      return { text: `Your program crashed. ${error}`, at: ending.stack[0] };
    }
    case "exited": {
      const isFine = ending.status === 0;
      return {
        text: `Your program has finished${isFine ? "" : `, with status ${ending.status}`}.`,
        isFine,
      };
    }
    case "looped":
      return { text: "This loop went on and on, so your program was stopped.", at: ending.loop };
    case "over-limit":
      return { text: `Your program was stopped: it ${LIMITS[ending.limit]}.`, at: ending.stack[0] };
    case "stalled":
      return { text: "Your program waits for a result that never comes." };
    case "not-run":
      return tellObstacle(ending.reason);
    default:
      return { text: "Your program has finished.", isFine: true };
  }
}

function tellObstacle(reason: NotRun): Told {
  switch (reason.kind) {
    case "left":
      return { text: reason.because, at: reason.at };
    case "syntax-error": {
      const { message = "", line = 1 } = reason.error ?? {};
      return {
        text: `Your program has a syntax error. ${message}`,
        at: { file: reason.file, line },
      };
    }
    case "bad-import": {
      const { module, file, line } = reason;
      return { text: `\`${module}\` cannot be imported.`, at: line ? { file, line } : undefined };
    }
    default:
      return { text: "There is no program to run." };
  }
}
