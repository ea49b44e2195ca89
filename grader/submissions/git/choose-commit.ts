/** Which commit's work stood at a moment, where several lines of history had yet to meet. */

import type { Doubt, Work } from "../../model/work.js";
import { sortedBy } from "../../support/collections.js";
import { decodeText } from "../../support/decode.js";
import { isoTime, showTime } from "../../support/time/times.js";
import { code } from "../../support/words.js";
import { type Commit, tipsAt } from "./graph.js";
import type { Graph } from "./repository.js";
import type { Measure, Version, Versions } from "./versions.js";

/** A commit's work that may be the right one to grade, though the history does not say so. */
export interface Contender {
  work: Work;
  doubt: Doubt;
  /** It is told even where the work that was chosen earns as much. */
  isNoted?: boolean;
  mustAgree?: boolean;
}

interface Search {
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

/** The line that changed the work stands, as it would in a merge. Of several, the one that was kept is graded. */
export async function chooseCommit(
  search: Search,
): Promise<{ chosen?: Version; contenders: Contender[] }> {
  const { head, versions, moment } = search;
  const tips = await versions.all(tipsAt(head, moment));
  const standing = await leading(search, await leading(search, tips, "entries"), "content");
  const [chosen] = standing.length > 1 ? byLikeness(standing, await versions.at(head)) : standing;

  const contenders = [
    ...(await redatedWork(search, chosen)),
    ...(await unmergedWork(search, chosen)),
  ];
  if (!chosen || chosen.content === "") return { chosen, contenders };
  for (const other of tips.filter((tip) => tip !== chosen)) {
    const doubt = {
      cause: `Commits ${shortId(chosen.commit)} and ${shortId(other.commit)} each changed the work by then, and were merged only later.`,
      advice: "Check out the one that is to be graded, or give an extension. Then grade again.",
    };
    if (standing.includes(other) && other.content !== chosen.content)
      contenders.push({ work: other.work, doubt, isNoted: true, mustAgree: true });
    // The two may be right only together.
    const work = await versions.overlaid(chosen, other);
    if (work) contenders.push({ work, doubt });
  }
  return { chosen, contenders };
}

/** Those that have something which each of the others lacks. */
async function leading(
  { versions }: Search,
  tips: Version[],
  measure: Measure,
): Promise<Version[]> {
  const found: Version[] = [];
  for (const tip of tips) {
    const others = tips.filter((other) => other[measure] !== tip[measure]);
    const adds = await Promise.all(others.map((other) => versions.addsTo(tip, other, measure)));
    if (adds.every(Boolean)) found.push(tip);
  }
  return found.length > 0 ? found : tips;
}

/** By how many lines they share with `last`, most first. */
function byLikeness(tips: Version[], last: Version): Version[] {
  const linesOf = ({ work: { submission, paths } }: Version): string[] =>
    submission.files
      .filter(({ path }) => Object.values(paths).includes(path))
      .flatMap(({ read }) => decodeText(read()).split("\n"));
  const kept = new Set(linesOf(last));
  return sortedBy(tips, (tip) => [
    tip.content !== last.content,
    -linesOf(tip).filter((line) => kept.has(line)).length,
  ]);
}

/** On a branch that was never merged, or ahead of what is checked out. */
async function unmergedWork(search: Search, chosen?: Version): Promise<Contender[]> {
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
async function redatedWork(search: Search, chosen?: Version): Promise<Contender[]> {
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

function shortId({ id }: Commit): string {
  return id.slice(0, 10);
}
