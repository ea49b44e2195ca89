import type { Observation } from "../model/running/observation.js";
import { type Edit, originalLines } from "../model/source/edit.js";
import type { Place } from "../model/source/place.js";

/** What a trial showed, with each line numbered as the student has it. One that an edit added is 0. */
export function renumbered(
  { trace, ...seen }: Observation,
  edits: Edit[],
  files: { path: string; text: string }[],
): Observation {
  const origins = new Map(
    files.map(({ path, text }) => [
      path,
      originalLines(
        text,
        edits.filter(({ at }) => at.file === path),
      ),
    ]),
  );
  const lineOf = (file: string, line: number): number => origins.get(file)?.[line] ?? line;
  const moved = <Own extends Place>(place: Own): Own => ({
    ...place,
    line: lineOf(place.file, place.line),
  });
  const steps = seen.steps.map(({ dialogue, ending, ...step }) => ({
    ...step,
    dialogue: dialogue.map((line) => ({
      ...line,
      origins: line.origins.map((origin) => ({ ...origin, stack: origin.stack.map(moved) })),
    })),
    ending: "stack" in ending ? { ...ending, stack: ending.stack.map(moved) } : ending,
  })) as Observation["steps"];
  if (!trace?.isOfEditedSource) return { ...seen, steps, trace };
  const lines = Object.entries(trace.lines).map(([file, own]) => [
    file,
    own.map((line) => lineOf(file, line)),
  ]);
  const events = trace.events.map(moved);
  return {
    ...seen,
    steps,
    trace: { length: trace.length, lines: Object.fromEntries(lines), events },
  };
}
