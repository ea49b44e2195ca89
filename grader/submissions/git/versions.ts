/** One assignment's work in each commit of a clone. */

import type { Assignment } from "../../model/course/assignment.js";
import type { StoredFile } from "../../model/files.js";
import type { Language } from "../../model/language.js";
import type { Submission } from "../../model/submission.js";
import type { Work } from "../../model/work.js";
import { mentionedIn } from "../mentions.js";
import { withArchivesOpened } from "../open-archives.js";
import { type Catalogue, emptyWork, recognise } from "../recognise.js";
import { type Commit, mergeBasesOf } from "./graph.js";
import type { Repository } from "./repository.js";

export interface Version {
  commit: Commit;
  work: Work;
  /** Equal where the work's files have the same bytes, whatever their names. Empty if nothing is written. */
  content: string;
  /** The same for the assignment's own files alone, without those that they name. */
  entries: string;
}

export type Measure = "content" | "entries";

/** One student's repository, and what is looked for in it. */
export interface Clone extends Catalogue {
  repository: Repository;
  submission: Submission;
}

export class Versions {
  private readonly known = new Map<Commit, Version>();

  /** `clone` has one assignment. */
  constructor(private readonly clone: Clone) {}

  async at(commit: Commit): Promise<Version> {
    const known = this.known.get(commit);
    if (known) return known;
    const work = this.workIn(await submissionAt(this.clone, commit));
    const files = work.blank ? [] : mentionedIn(work).files;
    const blobsOf = (some: StoredFile[]): string =>
      some
        .map((file) => this.clone.repository.blobOf(file))
        .sort()
        .join();
    const entries = files.filter(({ path }) => Object.values(work.paths).includes(path));
    const version = { commit, work, content: blobsOf(files), entries: blobsOf(entries) };
    this.known.set(commit, version);
    return version;
  }

  all(commits: Commit[]): Promise<Version[]> {
    return Promise.all(commits.map((commit) => this.at(commit)));
  }

  /** Whether `own` has work that `other` lacks, and has changed it since their lines parted. */
  async addsTo(own: Version, other: Version, measure: Measure = "content"): Promise<boolean> {
    if (own[measure] === "" || own[measure] === other[measure]) return false;
    const bases = await this.all(mergeBasesOf(own.commit, other.commit));
    return (
      bases.length === 0 ||
      other[measure] === "" ||
      bases.some((base) => base[measure] !== own[measure])
    );
  }

  /** `own` with the files that `other` has changed since their lines parted. Nothing, if there are none. */
  async overlaid(own: Version, other: Version): Promise<Work | undefined> {
    const bases = await this.all(mergeBasesOf(own.commit, other.commit));
    const keyOf = (file: StoredFile): string =>
      `${file.path} ${this.clone.repository.blobOf(file)}`;
    const old = new Set([own, ...bases].flatMap(({ work }) => work.submission.files.map(keyOf)));
    const changed = other.work.submission.files.filter((file) => !old.has(keyOf(file)));
    if (changed.length === 0) return undefined;
    const { submission } = own.work;
    const byPath = new Map([...submission.files, ...changed].map((file) => [file.path, file]));
    return this.workIn({ ...submission, files: [...byPath.values()] });
  }

  private workIn(submission: Submission): Work {
    const { assignments, languages } = this.clone;
    const [work] = recognise(submission, assignments, languages);
    return work ?? emptyWork(submission, assignments[0] as Assignment, languages[0] as Language);
  }
}

export function submissionAt(clone: Clone, commit: Commit): Promise<Submission> {
  const { files, refused, submodules } = clone.repository.filesAt(commit);
  return withArchivesOpened({ ...clone.submission, files, refused, submodules }, clone);
}
