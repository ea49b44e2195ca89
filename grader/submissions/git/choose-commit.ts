/** Which commit's work stood at a moment, where several lines of history had yet to meet. */

import type { Work } from "../../model/work.js";
import { sortedBy } from "../../support/collections.js";
import { decodeText } from "../../support/decode.js";
import {
  type Contender,
  divergence,
  redatedWork,
  type Search,
  unmergedWork,
} from "./contenders.js";
import { tipsAt } from "./graph.js";
import type { Measure, Version } from "./versions.js";

interface CommitChoice extends Pick<Work, "doubt"> {
  chosen?: Version;
  contenders: Contender[];
}

/** The line that changed the work stands, as it would in a merge. Of several, the one that was kept is graded. */
export async function chooseCommit(search: Search): Promise<CommitChoice> {
  const { head, versions, moment } = search;
  const tips = await versions.all(tipsAt(head, moment));
  const standing = await leading(search, await leading(search, tips, "entries"), "content");
  const [chosen] = standing.length > 1 ? byLikeness(standing, await versions.at(head)) : standing;

  const contenders = [
    ...(await redatedWork(search, chosen)),
    ...(await unmergedWork(search, chosen)),
  ];
  if (!chosen || chosen.content === "") return { chosen, contenders, doubt: contenders[0]?.doubt };
  for (const other of tips.filter((tip) => tip !== chosen)) {
    const doubt = divergence([chosen.commit, other.commit]);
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
