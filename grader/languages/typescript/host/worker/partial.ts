/** What this host lacks of Node is never simply absent: to touch it leaves the case for the instructor. */

import { leaving } from "../../../../model/running/observation.js";
import type { NodeFacts } from "../../browser/node-facts.js";
import { currentStack } from "../stack.js";
import { current } from "../task/running-task.js";

export let facts: NodeFacts;

export function useFacts(given: NodeFacts): void {
  facts = given;
}

/** `what` completes "This page cannot run". */
export function leave(what: string): never {
  // Or else the case would be run again without this statement.
  if (current.loading) current.loading.statement = undefined;
  return current.abort(leaving(`This page cannot run ${what}.`, currentStack()[0]));
}

/** Whether what runs now is the program's own doing, and decides points. */
export function isJudged(): boolean {
  if (!current || current.ended || current.output.isMuted) return false;
  return !current.task.isGame && !current.task.trial;
}

/** For what does run here, but not always with a terminal's result. */
export function leaveIfJudged(what: string): void {
  if (isJudged()) leave(`${what} as a terminal does`);
}

/** Gives our object each further member that Node's has. `name` is its key in the facts. */
export function completed<Own extends object>(name: string, own: Own, label = `${name}.`): Own {
  for (const member of facts.members[name] ?? [])
    if (!(member in own)) standIn(own, member, label + member);
  return own;
}

/** A program may still put something of its own in its place. */
export function standIn(owner: object, member: string, label: string, enumerable = true): void {
  Object.defineProperty(owner, member, {
    get: () => leave(`\`${label}\``),
    set(value) {
      Object.defineProperty(this, member, { value, writable: true, configurable: true });
    },
    enumerable,
    configurable: true,
  });
}
