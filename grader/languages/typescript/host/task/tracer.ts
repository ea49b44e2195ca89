import {
  MOST_TRACE_EVENTS,
  type Trace,
  type TraceEvent,
} from "../../../../model/running/observation.js";
import type { Trial } from "../../../../model/running/protocol.js";
import type { Value } from "../../../../model/values/value.js";
import { attempt } from "../../../../support/attempt.js";
import type { Hooks } from "../../code.js";
import { opaque, toValue } from "../values.js";
import { muted } from "./dialogue.js";
import type { RunningTask } from "./running-task.js";

const LONGEST_VALUE = 2000;

interface Frame {
  id: number;
  /** Each variable as it was last seen, in JSON. */
  seen: Map<string, string>;
  last?: TraceEvent;
}

/** Gives each file's hook that counts a trial's lines, and notes which ran and what they changed. */
export function traceLines(running: RunningTask, trial: Trial): (file: string) => Hooks["at"] {
  const trace: Trace = { length: 0, lines: {}, events: [] };
  const frames = new Map<object, Frame>();
  if (trial.traces) running.trace = trace;

  return (file) =>
    (line, key, variables = {}, own = []) => {
      running.throwIfEnded();
      if (++trace.length > trial.budget)
        running.abort({ kind: "over-limit", limit: "lines", stack: [] });
      if (!trial.traces) return;
      trace.lines[file] ??= [];
      if (line > 0 && !trace.lines[file].includes(line)) trace.lines[file].push(line);
      if (!key || trace.events.length >= (trial.mostEvents ?? MOST_TRACE_EVENTS)) return;

      if (trial.quiet?.some((it) => it.file === file && it.first <= line && line <= it.last))
        return;
      // The hook at the end of a function has no line.
      if (line === 0 && !frames.has(key)) return;

      const frame: Frame = frames.get(key) ?? { id: frames.size, seen: new Map() };
      frames.set(key, frame);
      const began = muted(running, () => noteChanges(frame, variables, own));
      const shown = running.output.linesShown;
      frame.last = { file, line, frame: frame.id, shown, changed: {}, began };
      if (line > 0 && !running.loading) trace.events.push(frame.last);
    };
}

/** Puts what has changed down to the frame's last line. Returns the values that no line gave. */
function noteChanges(
  { seen, last }: Frame,
  variables: Record<string, () => unknown>,
  own: string[],
): Record<string, Value> {
  const began: Record<string, Value> = {};
  for (const [name, get] of Object.entries(variables)) {
    const value = attempt(() => brief(get()));
    const json = JSON.stringify(value);
    const cause = last && !own.includes(name) ? last.changed : began;
    if (value && seen.get(name) !== json) cause[name] = value;
    seen.set(name, json);
  }
  // One that has gone out of scope is new when it comes back.
  for (const name of seen.keys()) if (!(name in variables)) seen.delete(name);
  return began;
}

function brief(value: unknown): Value | undefined {
  if (typeof value === "function") return undefined;
  const whole = toValue(value);
  return JSON.stringify(whole).length > LONGEST_VALUE ? opaque(value) : whole;
}
