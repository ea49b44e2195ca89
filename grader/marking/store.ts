/** A results folder as the marking page sees it. Other markers and regrades may change it at any time. */

import { statSync } from "node:fs";
import { readDeadlines } from "../class/deadlines/deadlines.js";
import { type Journal, readJournals, saveEntry } from "../class/marks/journal.js";
import { recordMarks } from "../class/marks/marks.js";
import type { ResultsFolder, StoredResult } from "../class/results/folder.js";
import { withStaleness } from "../class/results/staleness.js";
import { unreadFileWarnings } from "../class/results/unread-files.js";
import { readMarksSheet } from "../class/sheets/marks-sheet.js";
import { cohortsOf, findSimilar } from "../class/similarity/similar.js";
import { revealed } from "../diagnose/redact.js";
import { messageOf, UserError } from "../model/errors.js";
import type { Language } from "../model/language.js";
import type { Grade } from "../model/results/grade.js";
import type { Entry } from "../model/results/marking.js";
import { commonMistakes, type Mistake } from "../report/mistakes.js";
import { attempted, sortGrades } from "../report/summary.js";
import { isBan, isRewritten, rewrittenKey } from "../score/marking/answers.js";
import { Ledger } from "../score/marking/ledger.js";
import { Marking, workDigestOf } from "../score/marking/marked.js";
import { digestOf } from "../support/digest.js";
import { filesUnder } from "../support/system/files.js";
import { isRecord } from "../support/system/records.js";
import { occurrenceIn } from "./occurrence.js";
import { countMarked, markedRows } from "./progress.js";
import type { AssignmentProgress, Occurrence, Replies, StudentRow } from "./protocol.js";
import { vocabularyOf } from "./vocabulary.js";

/** The files whose change leaves the results and their lateness as they were. */
const OF_MARKS = /^marks\.csv$|^marks\/.*\.jsonl$|^history\/marks\//i;

export interface StoreOptions {
  results: ResultsFolder;
  earlier: Map<string, Grade[]>;
  course?: string;
  languages: Language[];
}

interface LoadedResults {
  stamp: string;
  stored: StoredResult[];
  grades: Grade[];
  rows: StudentRow[];
  mistakes: Mistake[];
  problems: string[];
  similar?: Promise<Replies["similar"]>;
}

/** One assignment's. */
export class MarkingStore {
  private readonly journals = new Map<string, Journal>();
  private loaded?: LoadedResults;
  private counted?: { stamp?: string; count: AssignmentProgress["count"] };

  constructor(
    private readonly assignment: string,
    private readonly options: StoreOptions,
  ) {}

  changes(known: { rows?: string; marks?: string }): Replies["changes"] {
    const stamps = this.stamps();
    const { stamp, grades, rows, mistakes, problems } = this.load(stamps.rows);
    const marksStamp = stamp + stamps.marks;
    return {
      rows: stamp === known.rows ? undefined : { stamp, rows, mistakes, problems },
      marks: marksStamp === known.marks ? undefined : this.readMarks(marksStamp, grades),
    };
  }

  work(student: string, earlier?: string): Grade {
    const grades =
      earlier === undefined
        ? (this.loaded ?? this.load()).grades
        : this.options.earlier.get(earlier);
    const grade = grades?.find(
      (each) => each.student === student && each.assignment === this.assignment,
    );
    if (!grade) throw new UserError(`There is no result for ${student}.`);
    return revealed(grade);
  }

  similar(): Promise<Replies["similar"]> {
    const { results, earlier, course, languages } = this.options;
    const loaded = this.load();
    const [cohort] = cohortsOf(loaded.stored, earlier, results, course);
    loaded.similar ??= cohort ? findSimilar(cohort, languages) : Promise.resolve([]);
    return loaded.similar;
  }

  occurrences(mistake: string): Occurrence[] {
    return attempted(this.load().grades).flatMap((grade) => occurrenceIn(grade, mistake) ?? []);
  }

  vocabulary(): string[] {
    const works = this.load().grades.flatMap(({ detail }) =>
      detail?.sources.length ? [detail.sources] : [],
    );
    return vocabularyOf(works.map((sources) => sources.map(({ text }) => text).join("\n")));
  }

  count(): AssignmentProgress["count"] {
    const { marks } = this.changes({ marks: this.counted?.stamp });
    if (marks && this.loaded) {
      const marking = new Marking(
        new Ledger(marks.entries),
        new Map(marks.sheet),
        new Set(marks.rewritten),
      );
      const rows = markedRows(this.loaded.rows, this.loaded.mistakes, marking);
      this.counted = {
        stamp: marks.stamp,
        count: { marked: countMarked(rows), students: rows.length },
      };
    }
    return this.counted?.count;
  }

  /** The time of the marker's latest change, or "". */
  lastChangeBy(marker: string): string {
    const { entries } = readJournals(
      this.options.results.journalsPath(this.assignment),
      this.journals,
    );
    return entries.reduce((last, { by, at }) => (by === marker && at > last ? at : last), "");
  }

  save(entry: Entry): void {
    saveEntry(this.options.results.journalsPath(this.assignment), entry);
  }

  private load(stamp = this.stamps().rows): LoadedResults {
    const { results, course } = this.options;
    if (this.loaded?.stamp === stamp) return this.loaded;
    const { stored, problems } = results.readAll(this.assignment);
    const [first, ...others] = sortGrades(withStaleness(stored, results, course));
    const deadlines = first && readDeadlines(results, [first, ...others]);
    const grades = deadlines ? [first, ...others].map(deadlines.apply) : [];
    problems.push(
      ...(deadlines?.problems ?? []),
      ...unreadFileWarnings(results, [this.assignment]),
    );
    const [rows, mistakes] = [grades.map(rowOf), commonMistakes(grades)];
    this.loaded = { stamp, stored, grades, rows, mistakes, problems };
    return this.loaded;
  }

  /** A sheet that cannot be read is said on the page, and does not stop the marking. */
  private readMarks(stamp: string, [first, ...others]: Grade[]): Replies["changes"]["marks"] {
    const { results } = this.options;
    const { entries, problems } = readJournals(
      results.journalsPath(this.assignment),
      this.journals,
    );
    const common = { stamp, entries, rewritten: this.rewrittenAmong(entries) };
    if (!first) return { ...common, sheet: [], problems };
    try {
      recordMarks(results, [first, ...others], "reads");
      const sheet = readMarksSheet(results, [first, ...others]);
      problems.push(...sheet.problems, ...sheet.warnings);
      return { ...common, sheet: [...sheet.marks], problems };
    } catch (error) {
      return { ...common, sheet: [], problems: [...problems, messageOf(error)] };
    }
  }

  private rewrittenAmong(entries: Entry[]): string[] {
    const { grades = [], rows = [] } = this.loaded ?? {};
    const now = new Map(
      grades.map((grade, index) => [grade.student, { grade, work: rows[index]?.work }]),
    );
    return entries.flatMap((entry) =>
      (entry.kind === "answer" ? entry.students : []).flatMap((recipient) => {
        const { grade, work } = now.get(recipient.student) ?? {};
        const isGone = grade && work !== recipient.work && isRewritten(recipient, grade);
        return isGone ? rewrittenKey(entry.id, recipient) : [];
      }),
    );
  }

  private stamps(): Record<"rows" | "marks", string> {
    const folder = this.options.results.folderOf(this.assignment);
    const timeOf = (path: string): unknown =>
      isRecord(path) || statSync(`${folder}/${path}`, { throwIfNoEntry: false })?.ctimeMs;
    // A change that is being written has a temporary name.
    const files = filesUnder(folder).filter(({ path }) => !path.endsWith(".tmp"));
    const stampOf = (isOfMarks: boolean): string =>
      digestOf(
        files
          .filter(({ path }) => OF_MARKS.test(path) === isOfMarks)
          .map(({ path, size }) => `${path} ${size} ${timeOf(path)}`)
          .join(),
      );
    return { rows: stampOf(false), marks: stampOf(true) };
  }
}

function rowOf(whole: Grade): StudentRow {
  const { detail: _detail, fix: _fix, ...grade } = revealed(whole);
  const parts = grade.parts.map((part) => ({
    ...part,
    checks: part.checks.filter(({ status }) => status !== "passed"),
  }));
  return {
    grade: {
      ...grade,
      parts,
      findings: grade.findings.filter(({ code, cost }) => isBan(code) && cost),
    },
    work: workDigestOf(whole),
  };
}
