/** What the variables were at each statement, read from the traces of some cases. */

import type { Verdict } from "../../model/results/verdict.js";
import { type Inspected, subjectOfCase } from "../../model/source/inspected.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { type Datum, datumOf } from "../../model/values/datum.js";
import type { Value } from "../../model/values/value.js";
import { getOrInsert, groupBy } from "../../support/collections.js";
import type { Gap } from "../source/layout.js";
import { linesOf } from "../source/nodes.js";
import type { Variables } from "./expressions.js";

/** One moment of one case. */
export interface State {
  verdict: Verdict;
  variables: Variables;
  /** What a `return` must give here, where that is the case's own result. */
  needed?: Datum;
  /** Some later moments at the same place are left out. */
  isSampled?: boolean;
}

interface Visit {
  line: number;
  before: State;
  after: State;
  /** The lines of the same call on either side. */
  previous?: number;
  next?: number;
}

/** Enough to see what each line does, and few enough to keep an endless loop cheap. */
export const MOST_EVENTS = 200;
const MOST_OF_A_CASE = 8;

export class States {
  /** By file and line. */
  private readonly visits = new Map<string, Visit[]>();

  constructor(verdicts: Verdict[], work: Inspected) {
    for (const verdict of verdicts) this.read(verdict, work);
  }

  /** Each time that a statement's own expressions were worked out. */
  at({ at }: SyntaxNode): State[] {
    return sampled((this.visits.get(`${at.file} ${at.line}`) ?? []).map(({ before }) => before));
  }

  /** Each time that a statement put there would have run. For an `else`, a few more. */
  in({ neighbour, side }: Gap): State[] {
    const [first, last] = linesOf(neighbour);
    const isOutside = (line = 0): boolean => line < first || line > last;
    const visitsTo = (line: number): Visit[] =>
      this.visits.get(`${neighbour.at.file} ${line}`) ?? [];
    if (side === "before")
      return sampled(visitsTo(first).flatMap((it) => (isOutside(it.previous) ? it.before : [])));
    const exits = neighbour.descendants("return", "throw").map(({ at }) => at.line);
    const lines = Array.from(
      { length: side === "else" ? 1 : last - first + 1 },
      (_, at) => first + at,
    );
    const leaves = ({ line, next }: Visit): boolean =>
      next === undefined ? !exits.includes(line) : isOutside(next);
    return sampled(
      lines.flatMap((line) => visitsTo(line).filter(leaves)).map(({ after }) => after),
    );
  }

  private read(verdict: Verdict, work: Inspected): void {
    const { events = [] } = verdict.observation.trace ?? {};
    const { returns } = verdict.testCase.steps[0];
    const result: Datum =
      returns && subjectOfCase(verdict.testCase, work) ? datumOf(returns) : undefined;
    const isSampled = events.length >= MOST_EVENTS;
    const latest = new Map<number, Visit>();
    for (const { file, line, frame, began, changed } of events) {
      const previous = latest.get(frame);
      const needed: Datum = frame === events[0]?.frame ? result : undefined;
      const variables = withChanges(previous?.after.variables ?? new Map(), began);
      const before: State = { verdict, variables, needed, isSampled };
      const after = { ...before, variables: withChanges(variables, changed) };
      const visit = { line, before, after, previous: previous?.line };
      if (previous) previous.next = line;
      latest.set(frame, visit);
      getOrInsert(this.visits, `${file} ${line}`, (): Visit[] => []).push(visit);
    }
  }
}

function withChanges(variables: Variables, changes: Record<string, Value> = {}): Variables {
  const entries = Object.entries(changes).map(([name, value]) => [name, datumOf(value)] as const);
  return entries.length === 0 ? variables : new Map([...variables, ...entries]);
}

/** Of a long loop, the first rounds and the last. */
function sampled(states: State[]): State[] {
  return [...groupBy(states, ({ verdict }) => verdict).values()].flatMap((own) =>
    own.length <= MOST_OF_A_CASE
      ? own
      : own
          .toSpliced(MOST_OF_A_CASE - 2, own.length - MOST_OF_A_CASE)
          .map((state) => ({ ...state, isSampled: true })),
  );
}
