/** Commits whose work may be the right one to grade, though the history does not say that it is. */

import type { Doubt, Rival, Work } from "../../model/work.js";
import { isoTime, showTime } from "../../support/times.js";
import { code } from "../../support/words.js";
import { type Commit, tipsAt } from "./graph.js";
import type { Graph } from "./repository.js";
import type { Version, Versions } from "./versions.js";

export interface Contender {
  work: Work;
  doubt: Doubt;
  /** It is told even where the work that was chosen earns as much. */
  isNoted?: boolean;
  mustAgree?: Rival["mustAgree"];
}

export interface Search {
  graph: Graph;
  head: Commit;
  /** The head and its ancestors. */
  merged: Set<Commit>;
  versions: Versions;
  /** The last millisecond that counts. */
  moment: number;
  /** For showing times. */
  timeZone?: string;
}

/** On a branch that was never merged, or ahead of what is checked out. */
export async function unmergedWork(search: Search, chosen?: Version): Promise<Contender[]> {
  const { graph, merged, versions, moment } = search;
  const found = new Map<string, Contender>();
  for (const [name, ref] of graph.refs) {
    for (const version of await versions.all(tipsAt(ref, moment, merged))) {
      const { content, work, commit } = version;
      if (content === "" || found.has(content)) continue;
      if (chosen && !(await versions.addsTo(version, chosen))) continue;
      const doubt = {
        cause: `The branch or tag ${code(name)} has work that is not merged into what is checked out.`,
        advice:
          "Check out the one that is to be graded, or delete the other from this clone. Then grade again.",
      };
      found.set(content, { work, doubt, isNoted: commit.at >= (chosen?.commit.at ?? 0) });
    }
  }
  return [...found.values()];
}

/** The last change to the work that has one date before the moment, and another after it. */
export async function redatedWork(search: Search, chosen?: Version): Promise<Contender[]> {
  const { graph, merged, versions, moment, timeZone } = search;
  const redated = graph.commits.filter(
    (commit) => merged.has(commit) && commit.writtenAt <= moment && moment < commit.at,
  );
  for (const commit of redated.reverse()) {
    const { content, work } = await versions.at(commit);
    const parents = await versions.all(commit.parents);
    if (content === "" || parents.some((parent) => parent.content === content)) continue;
    if (content === chosen?.content) return [];
    const [early, late] = [commit.writtenAt, commit.at].map((ms) =>
      showTime(isoTime(ms), timeZone),
    );
    const doubt = {
      cause: `Commit ${shortId(commit)} is dated both ${early} and ${late}, as after a rebase, an amended commit or a wrong clock.`,
      advice:
        "Compare with the host's record of pushes. Then give an extension and grade again, or enter an override.",
    };
    return [{ work, doubt, isNoted: true }];
  }
  return [];
}

/** Lines of history that each changed the work in time, and were merged only later. */
export function divergence(commits: Commit[]): Doubt {
  return {
    cause: `Commits ${commits.map(shortId).join(" and ")} each changed the work by then, and were merged only later.`,
    advice: "Check out the one that is to be graded, or give an extension. Then grade again.",
  };
}

function shortId({ id }: Commit): string {
  return id.slice(0, 10);
}
