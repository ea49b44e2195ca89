/** A repository's commits and their parents. No parent counts for more than another. */

import { sortedBy } from "../../support/collections.js";

export interface Commit {
  id: string;
  parents: Commit[];
  /** When it was committed, in milliseconds. It is never before a parent's. */
  at: number;
  /** The earlier of its own two dates. A rebase, an amendment or a wrong clock puts this before `at`. */
  writtenAt: number;
}

/** The commit itself is among them. The walk stops at those in `beyond`, and leaves them out. */
export function ancestorsOf(commit: Commit, beyond?: Set<Commit>): Set<Commit> {
  const found = new Set(beyond?.has(commit) ? [] : [commit]);
  for (const { parents } of found)
    for (const parent of parents) if (!beyond?.has(parent)) found.add(parent);
  return found;
}

/** Those that are the parent of none of the others, newest first. */
export function tipsOf(commits: Commit[]): Commit[] {
  const parents = new Set(commits.flatMap((commit) => commit.parents));
  const tips = commits.filter((commit) => !parents.has(commit));
  return sortedBy(tips, ({ at }) => [-at]);
}

/** Where the lines that lead to `head` stood at a moment. Two clones that had yet to meet give two. */
export function tipsAt(head: Commit, moment: number, beyond?: Set<Commit>): Commit[] {
  return tipsOf([...ancestorsOf(head, beyond)].filter(({ at }) => at <= moment));
}

export function mergeBasesOf(a: Commit, b: Commit): Commit[] {
  const ofB = ancestorsOf(b);
  return tipsOf([...ancestorsOf(a)].filter((commit) => ofB.has(commit)));
}
