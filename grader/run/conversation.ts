import { INTERRUPT, NO_MORE_INPUT } from "../model/running/dialogue.js";
import type { Ending, Observation, StepObservation } from "../model/running/observation.js";
import { END_OF_INPUT } from "../model/running/protocol.js";
import type { Place } from "../model/source/place.js";
import type { Host, Workspace } from "./executor.js";
import { Screen } from "./screen.js";
import type { Script } from "./script.js";

export interface Conversation {
  observation: Observation;
  needsNewHost: boolean;
  /** The top-level statement in which the task ended, before its file had loaded. */
  stuckAt?: Place;
}

/** What has been seen of the step that is running. */
interface OpenStep {
  screen: Screen;
  answered: number;
  exhaustedAt?: Place;
  /** All that counts of it, once the case has ended it at a prompt. */
  interrupted?: StepObservation;
}

/** How much is kept, after the last input, of a run without end. Beyond it, timing would decide. */
const LINES_OF_A_RUNAWAY = 12;

/** Follows a host through one task: types when the program asks, and records what it does. */
export async function converse(
  host: Host,
  { task, files, answer }: Script,
  workspace: Workspace,
): Promise<Conversation> {
  const steps: StepObservation[] = [];
  let step: OpenStep = { screen: new Screen(), answered: 0 };
  let stuckAt: Place | undefined;

  const written = (): StepObservation["files"] =>
    files ? workspace.read(files.watched, task.entry) : {};

  const closeStep = (ending: Ending, runawayLines = LINES_OF_A_RUNAWAY): Observation["steps"] => {
    const dialogue = step.screen.read();
    if (step.interrupted) steps.push(step.interrupted);
    else if (isRunaway(ending)) {
      const kept = dialogue.findLastIndex((line) => line.typed !== undefined) + 1 + runawayLines;
      steps.push({ dialogue: dialogue.slice(0, kept), ending, files: {} });
    } else {
      steps.push({ dialogue, ending, files: written(), exhaustedAt: step.exhaustedAt });
    }
    step = { screen: new Screen(), answered: 0 };
    return steps as Observation["steps"];
  };

  const typeAnswer = async (stack: Place[], isAnswered = false): Promise<void> => {
    if (step.interrupted) return host.type(END_OF_INPUT);
    const typed = await answer({
      step: steps.length,
      answered: step.answered++,
      dialogue: () => step.screen.read(),
    });
    if (typed === undefined) step.exhaustedAt ??= stack[0];
    else step.screen.type(typed, stack);
    if (typed === INTERRUPT)
      step.interrupted = {
        dialogue: step.screen.read().filter(({ open }) => !open),
        ending: { kind: "interrupted" },
        files: written(),
      };
    // An end of input that the step does not mean has the host end the task, and stay usable.
    const isEnd = typed === undefined || typed === NO_MORE_INPUT || typed === INTERRUPT;
    // A line that was typed ahead has no echo from the terminal.
    if (isAnswered) step.screen.write(`${typed}\r\n`);
    else host.type(isEnd ? END_OF_INPUT : `${typed}\r`);
  };

  for (;;) {
    const event = await host.next();
    if (typeof event === "string") step.screen.write(event);
    else if (event.type === "origin") step.screen.setOrigin(event.stack);
    else if (event.type === "loading") stuckAt = event.statement;
    else if (event.type === "loaded") step.screen = new Screen();
    else if (event.type === "wait") await typeAnswer(event.stack, event.isAnswered);
    else if (event.type === "read") step.screen.noteRead();
    else if (event.type === "step") {
      closeStep(event.ending);
      if (task.steps[steps.length - 1]?.pauses) host.type(END_OF_INPUT);
    } else if (event.type === "end") {
      const { type: _type, ending, needsNewHost, ...noted } = event;
      return { observation: { ...noted, steps: closeStep(ending) }, needsNewHost, stuckAt };
    } else {
      // What follows the last input may be cut anywhere, or hold the runtime's own last words.
      const seen = closeStep(event.ending, 0);
      const observation = { abandoned: [], helperCalls: [], unusedStubs: [], steps: seen };
      return { observation, needsNewHost: true, stuckAt };
    }
  }
}

function isRunaway(ending: Ending): boolean {
  if (ending.kind === "threw") return ending.error.nature === "overflow";
  return ending.kind === "looped" || ending.kind === "over-limit" || ending.kind === "died";
}
