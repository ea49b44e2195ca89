/** Finds the pairs of stored results whose code is most alike. */

import type { Assignment } from "../../model/course/assignment.js";
import { UserError } from "../../model/errors.js";
import type { Language } from "../../model/language.js";
import type { Grade } from "../../model/results/grade.js";
import type { LeftOut, SimilarPair } from "../../model/results/similar.js";
import { sortGrades } from "../../report/summary.js";
import { groupBy } from "../../support/collections.js";
import { assignmentsIn, gradesIn, ResultsFolder, type StoredResult } from "../results/folder.js";
import { currentAssignment } from "../results/staleness.js";
import { type Document, documentOf, unitsIn } from "./document.js";
import { identicalGroups, identicalPairs } from "./identical.js";
import { closestPairs } from "./matching.js";
import { starterLines, startersOf } from "./starter.js";

const MOST_PAIRS = 50;

/** One assignment's results. */
interface Cohort {
  grades: Grade[];
  /** Earlier terms' results for any assignment, by the folder that holds them. */
  earlier: Map<string, Grade[]>;
  /** For its starter code. Without it, that is known only by how many share it. */
  assignment?: Assignment;
}

interface Author {
  grade: Grade;
  folder?: string;
}

/** The results of earlier terms, by folder. It throws for a folder that would add nothing. */
export function readEarlier(
  folders: string[],
  results: ResultsFolder,
  current: StoredResult[],
): Map<string, Grade[]> {
  const ids = assignmentsIn(current);
  return new Map(
    folders.map((folder) => {
      const { stored, problems } = new ResultsFolder(folder).readWanted();
      if (problems.length > 0) throw new UserError(problems.join("\n"));
      if (results.relativePath(folder) === "")
        throw new UserError(`${folder} is this term's own folder. Give --also an earlier term's.`);
      if (!stored.some(({ result }) => ids.includes(result.assignment)))
        throw new UserError(`${folder} holds no results for ${ids.join(" or ")}.`);
      return [folder, gradesIn(stored)];
    }),
  );
}

/** One for each assignment. `course` is the one that the user named, if any. */
export function cohortsOf(
  stored: StoredResult[],
  earlier: Map<string, Grade[]>,
  results: ResultsFolder,
  course: string | undefined,
): Cohort[] {
  return [...groupBy(stored, ({ result }) => result.assignment).values()].map((own) => ({
    grades: gradesIn(own),
    earlier,
    assignment: currentAssignment(own, results, course).current,
  }));
}

/** Unless `top` is given, no identical pair is left out. */
export async function findSimilar(
  cohort: Cohort,
  languages: Language[],
  top?: number,
): Promise<SimilarPair[]> {
  const pairs: SimilarPair[] = [];
  for (const language of languages)
    pairs.push(...(await pairsIn(language, cohort, top ?? MOST_PAIRS)));
  const identical = pairs.filter((pair) => pair.identical).length;
  return closestFirst(pairs).slice(0, top ?? identical + MOST_PAIRS);
}

export function closestFirst(pairs: SimilarPair[]): SimilarPair[] {
  return pairs.toSorted((a, b) => b.similarity - a.similarity);
}

async function pairsIn(
  language: Language,
  { grades, earlier, assignment }: Cohort,
  most: number,
): Promise<SimilarPair[]> {
  const isComparable = (each: Grade): boolean =>
    each.assignment === grades[0]?.assignment && each.language === language.id && !!each.detail;
  const comparable = (some: Grade[], folder?: string): Author[] =>
    onePerTeam(sortGrades(some).filter(isComparable)).map((grade) => ({ grade, folder }));
  const authors = [
    ...comparable(grades),
    ...[...earlier].flatMap(([folder, own]) => comparable(own, folder)),
  ];
  const current = authors.filter(({ folder }) => folder === undefined).length;
  if (current === 0 || authors.length < 2) return [];

  const given = assignment ? startersOf(assignment, language) : [];
  const starter = await unitsIn(given, language);
  const sources = authors.map(({ grade }) => grade.detail?.sources ?? []);
  const documents: Document[] = [];
  for (const own of sources) documents.push(documentOf(await unitsIn(own, language), starter));
  const groups = identicalGroups(documents, sources);
  // The first stands for its group, so that many copies of one program do not make it common.
  const distinct = documents.map((document, index) => (groups[index] === index ? document : []));
  return [
    ...identicalPairs(documents, groups, current),
    ...closestPairs(distinct, documentOf(starter), { current, most }),
  ].map(({ indexes, common, ...found }) => {
    const [left, right] = indexes.map((index) => authors[index]) as [Author, Author];
    const leftOut = (side: 0 | 1): LeftOut => ({
      starter: starterLines(sources[indexes[side]] ?? [], given),
      common: common[side],
    });
    return {
      assignment: left.grade.assignment,
      students: [left.grade.student, right.grade.student],
      earlier: right.folder,
      ...found,
      leftOut: [leftOut(0), leftOut(1)],
    };
  });
}

/** A team's members hold one submission, which its first member stands for. */
function onePerTeam(grades: Grade[]): Grade[] {
  return [...groupBy(grades, (grade) => grade.lms?.team ?? grade).values()].map(([first]) => first);
}
