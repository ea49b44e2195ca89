/** Ranks pairs of documents by the rare runs of tokens that they share. Dolos finds those runs. */

import {
  File,
  FingerprintIndex,
  Region,
  type SharedFingerprint,
  TokenizedFile,
} from "@dodona/dolos-core";
import { round } from "../../model/results/points.js";
import type { SimilarPair } from "../../model/results/similar.js";
import { sum } from "../../support/collections.js";
import type { Document } from "./document.js";
import { fragmentsOf } from "./fragments.js";

/** Tokens in a run. A first course's programs are short, so every run is kept, and none winnowed. */
const RUN = 12;
/** A run that one program repeats this often is a table of data. */
const MOST_REPEATS = 20;
/** Added to every pair's size, so that a few lines that match by chance cannot rank high. */
const DOUBT = 10;
const LEAST_SIMILARITY = 0.1;

interface DocumentPair extends Pick<SimilarPair, "similarity" | "fragments"> {
  indexes: [number, number];
}

/** The first `current` documents are this term's. No pair is of two later ones. */
export function closestPairs(
  documents: Document[],
  starter: Document,
  { current, most }: { current: number; most: number },
): DocumentPair[] {
  const files = documents.map(fileOf);
  const index = new FingerprintIndex(RUN, 1);
  index.addFiles(files);
  // In this order, since a new maximum would bring the starter's runs back.
  index.updateMaxFingerprintFileCount(mostSharers(files.length));
  index.addIgnoredFile(fileOf(starter, files.length));
  index.addIgnoredHashes(
    index
      .sharedFingerprints()
      .filter(isTable)
      .map(({ hash }) => hash),
  );

  const runs = index.entries().map(({ shared }) => [...shared]);
  const sizes = runs.map((own) => sum(own, (run) => weightOf(run, files.length)));
  const scored = runs.slice(0, current).flatMap((own, left) =>
    [...sharedWith(own, files.length).entries()].flatMap(([right, shared]) => {
      const similarity = shared / (Math.sqrt((sizes[left] ?? 0) * (sizes[right] ?? 0)) + DOUBT);
      return right > left && similarity >= LEAST_SIMILARITY ? { left, right, similarity } : [];
    }),
  );
  return scored
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, most)
    .map(({ left, right, similarity }) => {
      const pair = index.getPair(files[left] as TokenizedFile, files[right] as TokenizedFile);
      const sides = [documents[left], documents[right]] as [Document, Document];
      return {
        indexes: [left, right],
        similarity: round(similarity),
        fragments: fragmentsOf(pair, sides),
      };
    });
}

/** Each token is a row of its own, since the document's order is not the source's. */
function fileOf(document: Document, id: number): TokenizedFile {
  return new TokenizedFile(
    new File(String(id), "", undefined, id),
    document.map(({ text }) => text),
    document.map((_, row) => new Region(row, 0, row, 1)),
  );
}

/** What more than this many share counts for nothing: a tenth of a large class, half of a small one. */
function mostSharers(count: number): number {
  return Math.max(2, Math.min(count / 2, Math.max(5, count / 10)));
}

function isTable(run: SharedFingerprint): boolean {
  return run.files().some((file) => run.occurrencesOf(file).length > MOST_REPEATS);
}

/** 1 for a run that at most two have, and less the more have it. */
function weightOf(run: SharedFingerprint, count: number): number {
  return run.fileCount() <= 2 ? 1 : Math.log(count / run.fileCount()) / Math.log(count / 2);
}

/** For each document, the weight of these runs that it has too. */
function sharedWith(runs: SharedFingerprint[], count: number): Float64Array {
  const shared = new Float64Array(count);
  for (const run of runs) {
    const weight = weightOf(run, count);
    for (const { id } of run.files()) shared[id] = (shared[id] ?? 0) + weight;
  }
  return shared;
}
