/** The one place that decides which of a submission's files are the work. */

import { dirname } from "pathe";
import type { Assignment } from "../../model/course/assignment.js";
import type { Language } from "../../model/language.js";
import type { Submission } from "../../model/submission.js";
import type { Doubt, Work } from "../../model/work.js";
import { groupBy } from "../../support/collections.js";
import { code, listOf } from "../../support/words.js";
import { type Candidate, candidatesFor } from "./candidates.js";
import { LIKENESSES, parseName } from "./likeness.js";

/** The candidates for one of the assignment's files. */
interface Contest {
  name: string;
  all: Candidate[];
  /** Those that could win, best first, with one of each set of copies. */
  ranked: Candidate[];
}

/** Each rival is graded in full. */
const MOST_RIVALS = 4;

/** The submission's attempt at an assignment, if it holds one. */
export function chooseWork(
  submission: Submission,
  assignment: Assignment,
  languages: Language[],
): Work | undefined {
  const contests = assignment.files.map((file): Contest => {
    const all = candidatesFor(submission, assignment, file, languages);
    return { name: file.name, all, ranked: rank(all, submission) };
  });
  const [best, ...others] = attemptsByLanguage(contests, submission, languages);
  if (!best) return undefined;

  const { language, winners } = best;
  const named = submission.chosen !== undefined;
  const begun = named ? [] : others.filter((other) => other.written > 0);
  const equal = begun.find((other) => other.written === best.written);
  const tied = equal ? [...winners.values(), ...equal.winners.values()] : tieIn(contests, best);
  return {
    submission,
    assignment,
    language,
    paths: pathsOf(best),
    notes: contests.flatMap((contest) => notesOn(contest, winners.get(contest.name))),
    doubt: doubtAbout(tied, best, submission.unopened),
    blank: best.written === 0,
    guessed: [...winners.values()].some(({ likeness }) => /versioned|similar/.test(likeness)),
    rivals: [
      ...begun.map((other) => ({ language: other.language, paths: pathsOf(other) })),
      ...(named ? [] : rivalFiles(contests, best)),
    ].slice(0, MOST_RIVALS),
  };
}

/** The best file for each name, within one language. */
interface Attempt {
  language: Language;
  winners: Map<string, Candidate>;
  /** How many of them the student has written in. */
  written: number;
}

function attemptsByLanguage(
  contests: Contest[],
  { chosen }: Submission,
  languages: Language[],
): Attempt[] {
  const attempts = languages.map((language): Attempt => {
    const winners = new Map<string, Candidate>();
    for (const { name, ranked } of contests) {
      const winner = ranked.find((candidate) => candidate.language === language);
      if (winner) winners.set(name, winner);
    }
    return {
      language,
      winners,
      written: [...winners.values()].filter(({ blank }) => !blank).length,
    };
  });
  return attempts
    .filter(({ winners }) => [...winners.values()].some(({ path }) => path === (chosen ?? path)))
    .sort((a, b) => b.written - a.written || b.winners.size - a.winners.size);
}

function rank(all: Candidate[], submission: Submission): Candidate[] {
  const named = all.filter(({ path }) => path === submission.chosen);
  if (named.length > 0) return named;
  const isStrong = ({ blank, likeness }: Candidate): boolean => !blank && likeness !== "similar";
  const eligible = all.some(isStrong) ? all.filter(({ likeness }) => likeness !== "similar") : all;
  const byFolder = groupBy(submission.files, ({ path }) => dirname(path));
  const neighbours = ({ path }: Candidate): number => byFolder.get(dirname(path))?.length ?? 0;
  // A set of copies stands as high as its best, and runs from where it has the most to import.
  const sorted = eligible.toSorted((a, b) => precedence(a, b) || a.path.length - b.path.length);
  return [...groupBy(sorted, ({ content, language }) => language.id + content).values()].map(
    (copies) => {
      const peers = copies.filter(({ likeness }) => likeness === copies[0].likeness);
      return peers.reduce((best, copy) => (neighbours(copy) > neighbours(best) ? copy : best));
    },
  );
}

/** Below 0 when `a` wins, and 0 for a tie. */
function precedence(a: Candidate, b: Candidate): number {
  const measures = [
    ({ blank }: Candidate) => (blank ? 1 : 0),
    ({ likeness }: Candidate) => LIKENESSES.indexOf(likeness),
    ({ path, language }: Candidate) => language.extensions.indexOf(parseName(path).extension),
    ({ path }: Candidate) => path.split("/").length,
  ];
  return measures.map((measure) => measure(a) - measure(b)).find((gap) => gap !== 0) ?? 0;
}

/** The first winner that others are as good as, with those others. Empty if there is none. */
function tieIn(contests: Contest[], { language, winners }: Attempt): Candidate[] {
  for (const { name, ranked } of contests) {
    const winner = winners.get(name);
    if (!winner || winner.blank) continue;
    const tied = ranked.filter((each) => each.language === language && !precedence(winner, each));
    if (tied.length > 1) return tied;
  }
  return [];
}

function doubtAbout(tied: Candidate[], best: Attempt, unopened: string[] = []): Doubt | undefined {
  if (tied.length > 0) {
    const files = listOf(tied.map(({ path }) => code(path)).sort());
    return { cause: `${files} could each be the work, and they differ.` };
  }
  if (best.written > 0 || unopened.length === 0) return undefined;
  return {
    cause: `The work may be in ${listOf(unopened.map(code), "or")}, which could not be opened.`,
  };
}

/** Each other file by itself, with its neighbours where they are candidates too. */
function rivalFiles(contests: Contest[], best: Attempt): Work["rivals"] {
  const { language, winners } = best;
  const losers = contests.flatMap(({ name, ranked }) =>
    ranked
      .filter((other) => other.language === language && !other.blank && other !== winners.get(name))
      .map(({ path }) => [name, path] as const),
  );
  return losers.slice(0, MOST_RIVALS).map(([name, path]) => {
    const beside = losers.filter(([, other]) => dirname(other) === dirname(path));
    return { language, paths: { ...pathsOf(best), ...Object.fromEntries(beside), [name]: path } };
  });
}

function notesOn({ name, all }: Contest, winner: Candidate | undefined): string[] {
  if (!winner) return [];
  const passedOver = all
    .filter((other) => other !== winner && other.likeness !== "similar")
    .map(({ path, content, blank }) => {
      const reason = blank ?? (content === winner.content ? "an identical copy" : "different");
      return `${code(path)} was passed over for ${code(winner.path)}: it is ${reason}.`;
    });
  const wanted = code(name + parseName(winner.path).extension);
  const renamed =
    winner.likeness === "exact" ? [] : [`${code(winner.path)} was taken to be ${wanted}.`];
  return [...renamed, ...passedOver];
}

function pathsOf({ winners }: Attempt): Work["paths"] {
  return Object.fromEntries([...winners].map(([name, { path }]) => [name, path]));
}
