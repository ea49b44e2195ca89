/** The grader's worker: the command's own pipeline, on the worker executor. */

import { expose, type Remote } from "comlink";
import { unzipSync } from "fflate";
import pLimit from "p-limit";
import { type CourseFiles, listedCourse } from "../../course/course-files.js";
import { readCourse } from "../../course/read-course.js";
import { redact } from "../../diagnose/redact.js";
import { grade } from "../../grade.js";
import type { Assignment } from "../../model/course/assignment.js";
import type { StoredFile } from "../../model/files.js";
import type { Language } from "../../model/language.js";
import type { Grade, RedactedGrade, SourceText } from "../../model/results/grade.js";
import { filesLoadedBy } from "../../model/source/call-graph.js";
import type { Submission } from "../../model/submission.js";
import type { Work } from "../../model/work.js";
import { checkRequirements } from "../../run/prepare.js";
import { type Workers, workerExecutor } from "../../run/worker/executor.js";
import { type Game, type Replay, replay } from "../../run/worker/play.js";
import { emptyWork, recognise, recogniseAs } from "../../submissions/recognise.js";
import { assembleCopy } from "../../submissions/work-copy.js";
import { getOrInsert } from "../../support/collections.js";
import { decodeText } from "../../support/decode.js";
import { once } from "../../support/once.js";
import { BUILT_IN_FOLDER } from "../course.js";
import { reasonToLeave } from "../left-checks.js";
import { unpack } from "./assets.js";
import { type PageRuntime, runtimesIn } from "./languages.js";
import type { Services } from "./services.js";

export interface HandedFile {
  path: string;
  bytes: Uint8Array;
}

/** Files, and what they are work for. */
export interface Handed {
  assignment: string;
  language: string;
  files: HandedFile[];
  /** The one file that was chosen, which then counts whatever it is called. */
  chosen?: string;
  /** They are not the page's own editor's. */
  isOutside?: boolean;
}

export interface Checked {
  grade: RedactedGrade;
  /** The files that were graded. In the grade's own copy of them, a student number is masked. */
  sources: SourceText[];
  paths: Work["paths"];
}

export function serve(port: MessagePort): void {
  expose(new Grader(), port);
}

export class Grader {
  private course!: CourseFiles;
  /** Each is read when it is first needed. Without their cases, they are enough to recognise work by. */
  private readonly assignments = new Map<string, Assignment>();
  private readonly withoutCases = once(() => readCourse(this.course, undefined, false));
  private runtimes: PageRuntime[] = [];
  private services!: Remote<Services>;
  private readonly inTurn = pLimit(1);
  private latest = new AbortController();

  async setUp(services: Services, languages: string[]): Promise<void> {
    this.services = services as unknown as Remote<Services>;
    this.runtimes = await runtimesIn(this.services, languages);
    const zip = await unpack((name) => this.services.asset(name), "course.zip");
    const files = Object.entries(unzipSync(zip)).map(([path, bytes]) => stored({ path, bytes }));
    const builtIn = files
      .filter(({ path }) => path.startsWith(BUILT_IN_FOLDER))
      .map((file) => ({ ...file, path: file.path.slice(BUILT_IN_FOLDER.length) }));
    this.course = listedCourse(files, listedCourse(builtIn));
  }

  /** Starts what is slow to start. */
  warmUp(assignment: string, language: string): void {
    this.languageNamed(language).warmUp?.();
    // After what that has asked the page for has been passed on.
    setTimeout(() => this.assignmentNamed(assignment), 200);
  }

  /** The assignments that files from outside are work for, and in which language. */
  async recognise(
    files: HandedFile[],
    chosen?: string,
  ): Promise<Pick<Handed, "assignment" | "language">[]> {
    const languages = this.runtimes.map(({ language }) => language);
    const works = recognise(submissionOf({ files, chosen }), this.withoutCases(), languages);
    return works.map((work) => ({ assignment: work.assignment.id, language: work.language.id }));
  }

  /** `onSettled` is given the points as soon as they are known, before the search for the faulty line. */
  check(handed: Handed, onSettled: (checked: Checked) => void): Promise<Checked> {
    return this.alone(handed, async (work, workers) => {
      const checked = (whole: Grade): Checked => {
        const isRead = ({ path }: StoredFile): boolean =>
          whole.detail?.sources.some((source) => source.path === path) ?? false;
        const sources = assembleCopy(work).files.filter(isRead);
        return {
          grade: redact(whole),
          paths: work.paths,
          sources: sources.map(({ path, read }) => ({ path, text: decodeText(read()) })),
        };
      };
      const options = { executor: workerExecutor(workers), reasonToLeave };
      return checked(await grade(work, { ...options, onSettled: (it) => onSettled(checked(it)) }));
    });
  }

  /** `game.entry` is the file that is open. If that is no program, the assignment's first is run. */
  play(handed: Handed, game: Game): Promise<Replay> {
    return this.alone(handed, async (work, workers) => {
      const copy = assembleCopy(work);
      const entries = Object.values(copy.entries);
      const entry = entries.includes(game.entry) ? game.entry : entries[0];
      if (entry === undefined)
        return { events: [], ending: { kind: "not-run", reason: { kind: "missing-file" } } };
      const packages = await checkRequirements(work);
      const needs = { typeCheck: false, replaceable: [], runOnly: true, packages };
      const inspection = await work.language.inspect(copy, needs);
      const loaded = filesLoadedBy(inspection.partialOutline, entry);
      const broken = inspection.partialOutline.diagnostics.find(
        ({ kind, at }) => kind === "syntax" && loaded.includes(at.file),
      );
      if (!broken) return replay({ work, copy, packages, inspection }, { ...game, entry }, workers);
      const { message, at } = broken;
      const reason = { kind: "syntax-error" as const, file: at.file, error: { message, ...at } };
      return { events: [], ending: { kind: "not-run", reason } };
    });
  }

  /** What is under way ends with the case that it is in. Its result then means nothing. */
  stop(): void {
    this.latest.abort();
    this.latest = new AbortController();
  }

  private alone<Result>(
    handed: Handed,
    use: (work: Work, workers: Workers) => Promise<Result>,
  ): Promise<Result> {
    const { signal } = this.latest;
    const pools = Object.fromEntries(
      this.runtimes.map(({ language, pool }) => [language.id, pool]),
    );
    const hasCrashed = async (): Promise<boolean> => {
      const isDead = await this.services.hasCrashed();
      if (isDead) for (const pool of Object.values(pools)) pool.stopAll();
      return isDead;
    };
    return this.inTurn(async () => {
      signal.throwIfAborted();
      return use(this.workOf(handed), { pools, hasCrashed, signal });
    });
  }

  private workOf(handed: Handed): Work {
    const assignment = this.assignmentNamed(handed.assignment);
    const submission = submissionOf(handed);
    const languages = this.runtimes.map(({ language }) => language);
    return (
      recogniseAs(submission, assignment, languages) ??
      emptyWork(submission, assignment, this.languageNamed(handed.language))
    );
  }

  private languageNamed(id: string): Language {
    return (this.runtimes.find(({ language }) => language.id === id) as PageRuntime).language;
  }

  private assignmentNamed(id: string): Assignment {
    return getOrInsert(this.assignments, id, () => readCourse(this.course, [id])[0] as Assignment);
  }
}

function submissionOf({ files, chosen }: Pick<Handed, "files" | "chosen">): Submission {
  return { student: "you", location: ".", files: files.map(stored), refused: [], chosen };
}

function stored({ path, bytes }: HandedFile): StoredFile {
  return { path, size: bytes.length, read: () => bytes };
}
