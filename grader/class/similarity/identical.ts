/** Identical work is always listed, however short it is and however many hand it in. */

import type { SourceText } from "../../model/results/grade.js";
import { getOrInsert, groupBy } from "../../support/collections.js";
import type { Document } from "./document.js";
import { fragmentsOf } from "./fragments.js";
import type { DocumentPair } from "./matching.js";

/** Below this many tokens, programs have the same code by chance, so their names must match too. */
const TELLING_LENGTH = 150;
/** Only for texts whose tokens match, so it may be rough. */
const COMMENTS = /#.*|\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""/g;
/** In a larger group, each is paired with the first alone. */
const MOST_PAIRED = 10;

/** A number for each document, which identical ones share. */
export function identicalGroups(documents: Document[], sources: SourceText[][]): number[] {
  const firsts = new Map<string, number>();
  return documents.map((document, index) => {
    if (document.length === 0) return index;
    const texts = sources[index]
      ?.map(({ text }) => text.replace(COMMENTS, "").replace(/\s+/g, ""))
      .sort();
    const key = [
      document.map(({ text, depth }) => [text, depth]),
      document.length < TELLING_LENGTH && texts,
    ];
    return getOrInsert(firsts, JSON.stringify(key), () => index);
  });
}

export function identicalPairs(
  documents: Document[],
  groups: number[],
  current: number,
): DocumentPair[] {
  return [...groupBy(groups.keys(), (index) => groups[index]).values()].flatMap((members) =>
    members
      .slice(0, members.length > MOST_PAIRED ? 1 : undefined)
      .filter((left) => left < current)
      .flatMap((left) =>
        members
          .filter((right) => right > left)
          .map((right): DocumentPair => {
            const sides = [documents[left], documents[right]] as [Document, Document];
            return {
              indexes: [left, right],
              similarity: 1,
              identical: members.length,
              fragments: fragmentsOf([{ starts: [0, 0], length: sides[0].length }], sides),
              common: [[], []],
            };
          }),
      ),
  );
}
