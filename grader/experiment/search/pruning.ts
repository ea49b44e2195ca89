/** A fix that was found step by step may hold more than it needs. */

import { groupBy } from "../../support/collections.js";
import { atOnce, type Candidate } from "../edits/candidate.js";

/** Without the edits, and the places of an edit, that no case needs. The last one found is needed. */
export async function pruned(
  edits: Candidate[],
  passesWith: (edits: Candidate[]) => Promise<boolean>,
): Promise<Candidate[]> {
  const partsOf = (edit: Candidate): Candidate[] => edit.parts ?? [edit];
  let kept = edits.flatMap(partsOf);
  for (const part of kept.filter((it) => it !== edits.at(-1) && it.operator !== "reword")) {
    const rest = kept.filter((other) => other !== part);
    if (await passesWith(rest)) kept = rest;
  }
  const left = edits.flatMap((edit) => {
    const own = partsOf(edit).filter((part) => kept.includes(part));
    return own.length === partsOf(edit).length ? edit : own.length > 0 ? atOnce(own) : [];
  });
  return [...groupBy(left, habitOf).values()].map(atOnce);
}

/** The same edit, found at two places in turn, is still one mistake. */
function habitOf(edit: Candidate): unknown {
  const { node, changes, parts, gap, isBorrowed } = edit;
  if (parts || gap || isBorrowed || node.isStatement) return edit;
  return [node.file.path, node.text, ...changes.map(({ replacement }) => replacement)].join();
}
