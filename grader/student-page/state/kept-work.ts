/** A student's work in the browser's storage. Each file has a key, so two tabs never undo each other's. */

import type { Content } from "../../model/values/expected.js";
import { attempt } from "../../support/attempt.js";
import type { Files } from "../course.js";

/** How the work differs from the starter, by path. A `null` is a file that was taken away. */
export type Changes = Record<string, Content | null>;

/** The value that puts a file back to the starter's. */
type Change = Changes[string] | undefined;

/** By key: what the browser refused to keep. It stands in front of what is stored. */
const unkept = new Map<string, Change>();

export class KeptWork {
  private readonly prefix: string;

  /** Local files may share one storage, so the course is part of the key. */
  constructor(course: string, assignment: string, language: string) {
    this.prefix = `grade ${JSON.stringify([course, assignment, language])} `;
  }

  changes(): Changes {
    const stored = (attempt(() => Object.entries(localStorage)) ?? [])
      .filter(([key]) => key.startsWith(this.prefix))
      .map(([key, text]): [string, Change] => [key, attempt(() => JSON.parse(text)) ?? null]);
    const own = [...new Map([...stored, ...unkept])]
      .filter(([key, change]) => key.startsWith(this.prefix) && change !== undefined)
      .map(([key, change]) => [key.slice(this.prefix.length), change]);
    return Object.fromEntries(own.sort());
  }

  change(changes: Record<string, Change>): void {
    for (const [path, change] of Object.entries(changes)) unkept.set(this.prefix + path, change);
    for (const [key, change] of unkept)
      attempt(() => {
        if (change === undefined) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(change));
        unkept.delete(key);
      });
  }
}

export function withChanges(starter: Files, changes: Changes): Files {
  const all = Object.entries({ ...starter, ...changes });
  return Object.fromEntries(all.filter((pair): pair is [string, Content] => pair[1] !== null));
}

export function hasUnkeptWork(): boolean {
  return unkept.size > 0;
}

/** The last choice of assignment and language, which another tab need not follow. */
export function keptChoice(course: string): string | undefined {
  return attempt(() => localStorage.getItem(choiceKey(course))) ?? undefined;
}

/** Says whether the browser keeps anything at all. */
export function keepChoice(course: string, choice: string): boolean {
  attempt(() => localStorage.setItem(choiceKey(course), choice));
  return keptChoice(course) === choice;
}

function choiceKey(course: string): string {
  return `grade ${JSON.stringify([course])}`;
}
