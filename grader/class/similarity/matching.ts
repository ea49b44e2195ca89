/** Ranks pairs of documents by the rare runs of tokens that they share. Dolos finds those runs. */

import {
  File,
  type FileEntry,
  FingerprintIndex,
  Region,
  type SharedFingerprint,
  TokenizedFile,
} from "@dodona/dolos-core";
import type { LineRange } from "../../model/results/marking.js";
import { round } from "../../model/results/points.js";
import type { SimilarPair } from "../../model/results/similar.js";
import { getOrInsert, groupBy, sum } from "../../support/collections.js";
import type { Document } from "./document.js";
import { fragmentsOf, type Match, rangesOf } from "./fragments.js";

/** Tokens in a run. A first course's programs are short, so every run is kept, and none winnowed. */
const RUN = 12;
/** A run that one program repeats this often is a table of data. */
const MOST_REPEATS = 20;
/** Added to every pair's size, so that a few lines that match by chance cannot rank high. */
const DOUBT = 10;
const LEAST_SIMILARITY = 0.1;

type WeighedRun = { weight: number; holders: number[] };

export interface DocumentPair extends Pick<SimilarPair, "similarity" | "fragments" | "identical"> {
  indexes: [number, number];
  /** The lines of each that were left out, since too many have them. */
  common: [LineRange[], LineRange[]];
}

interface Options {
  /** The first so many documents are this term's. No pair is of two later ones. */
  current: number;
  most: number;
}

export function closestPairs(
  documents: Document[],
  starter: Document,
  { current, most }: Options,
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

  // Many documents share a run, and listing them for each would grow with their square.
  const weighed = new Map<SharedFingerprint, WeighedRun>();
  const runs = index
    .entries()
    .map(({ shared }) =>
      [...shared].map((run) => getOrInsert(weighed, run, () => weigh(run, files.length))),
    );
  const sizes = runs.map((own) => sum(own, ({ weight }) => weight));
  const scored: { left: number; right: number; similarity: number }[] = [];
  for (const [left, own] of runs.slice(0, current).entries()) {
    const shared = new Float64Array(files.length);
    for (const { weight, holders } of own)
      for (const id of holders) shared[id] = (shared[id] ?? 0) + weight;
    for (let right = left + 1; right < files.length; right++) {
      const size = Math.sqrt((sizes[left] ?? 0) * (sizes[right] ?? 0));
      const similarity = (shared[right] ?? 0) / (size + DOUBT);
      if (similarity >= LEAST_SIMILARITY) scored.push({ left, right, similarity });
    }
  }
  const entries = index.entries();
  const commonIn = (id: number): LineRange[] =>
    commonLines(entries[id] as FileEntry, documents[id] ?? []);
  return scored
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, most)
    .map(({ left, right, similarity }) => {
      const pair = index.getPair(files[left] as TokenizedFile, files[right] as TokenizedFile);
      const sides = [documents[left], documents[right]] as [Document, Document];
      const matches = pair.buildFragments().map(
        ({ leftSelection: { startRow, endRow }, rightSelection }): Match => ({
          starts: [startRow, rightSelection.startRow],
          length: endRow - startRow + 1,
        }),
      );
      return {
        indexes: [left, right],
        // Only identical work has 100%.
        similarity: Math.min(round(similarity), 0.99),
        fragments: fragmentsOf(matches, sides),
        common: [commonIn(left), commonIn(right)],
      };
    });
}

/** Those with no token outside the runs that are ignored. */
function commonLines({ file, ignored }: FileEntry, document: Document): LineRange[] {
  const isCommon = document.map(() => false);
  for (const run of ignored)
    for (const { side } of run.occurrencesOf(file)) isCommon.fill(true, side.start, side.stop + 1);
  const lines = groupBy(document.entries(), ([, token]) => `${token.line} ${token.file}`);
  return rangesOf(
    [...lines.values()].flatMap((own) => (own.every(([at]) => isCommon[at]) ? own[0][1] : [])),
  );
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

/** The weight is 1 for a run that at most two have, and less the more have it. */
function weigh(run: SharedFingerprint, count: number): WeighedRun {
  const holders = run.files().map(({ id }) => id);
  const weight = holders.length <= 2 ? 1 : Math.log(count / holders.length) / Math.log(count / 2);
  return { weight, holders };
}
