/** Decides from the whole graph which work stood at a moment. */

import type { Assignment } from "../../model/course/assignment.js";
import { messageOf, UserError } from "../../model/errors.js";
import type { Language } from "../../model/language.js";
import type { Submission } from "../../model/submission.js";
import type { Work } from "../../model/work.js";
import { unique } from "../../support/collections.js";
import { isoTime, lastMomentOf, offsetOf, showTime } from "../../support/time/times.js";
import { type Catalogue, emptyWork, recognise } from "../recognise.js";
import { type Contender, chooseCommit } from "./choose-commit.js";
import { ancestorsOf, tipsOf } from "./graph.js";
import { Repository } from "./repository.js";
import { snapshotsOf } from "./snapshots.js";
import { submissionAt, Versions } from "./versions.js";

/** With no `moment`, it is the last commit of all. */
export async function workAt(
  clone: Submission,
  assignment: Assignment,
  languages: Language[],
  moment?: string,
): Promise<Work> {
  const none = (absence?: string): Work =>
    emptyWork({ ...clone, absence }, assignment, languages[0] as Language);
  const unreadable = (cause: string): Work => ({
    ...none(),
    doubt: { cause, advice: "Clone it afresh, or grade it without --as-of." },
  });
  const repository = Repository.at(clone.location);
  if (!repository) return unreadable("This folder is not a git repository.");
  try {
    if (repository.isShallow)
      return unreadable("This is a shallow clone, which cannot tell when the work was done.");
    const graph = repository.graph();
    const { head } = graph;
    if (!head)
      return graph.commits.length > 0
        ? unreadable("The repository's commits are all on another branch than the one checked out.")
        : none("The repository is empty: it has no commit.");
    const search = {
      graph,
      head,
      merged: ancestorsOf(head),
      versions: new Versions({
        repository,
        submission: clone,
        assignments: [assignment],
        languages,
      }),
      moment: moment === undefined ? Number.POSITIVE_INFINITY : lastMomentOf(moment),
      timeZone: assignment.timeZone ?? offsetOf(moment),
    };
    const { chosen, contenders } = await chooseCommit(search);
    const [possible] = chosen?.content ? [] : contenders;
    if (possible) return { ...none(), language: possible.work.language, doubt: possible.doubt };
    if (!chosen) {
      const first = [...search.merged].reduce((a, b) => (b.at < a.at ? b : a));
      const [by, since] = [moment ?? "", isoTime(first.at)].map((time) =>
        showTime(time, search.timeZone),
      );
      return none(`The repository has no commit by ${by}. Its first is of ${since}.`);
    }
    const { work, commit } = chosen;
    const history = {
      commit: { id: commit.id, at: isoTime(commit.at) },
      snapshots: () => snapshotsOf(repository, graph.commits, commit, work.submission.files),
    };
    return withContenders({ ...work, submission: { ...work.submission, history } }, contenders);
  } catch (error) {
    if (error instanceof UserError) throw error;
    return unreadable(`The repository cannot be read (${messageOf(error)}).`);
  }
}

/** On any branch. A clone that cannot be read has none, and `workAt` says why. */
export async function assignmentsBegunIn(
  clone: Submission,
  catalogue: Catalogue,
): Promise<Assignment[]> {
  const repository = Repository.at(clone.location);
  if (!repository) return [];
  try {
    const { commits, head } = repository.graph();
    const tips = unique([...(head ? [head] : []), ...tipsOf(commits)]);
    const whole = { ...catalogue, repository, submission: clone };
    const submissions = await Promise.all(tips.map((tip) => submissionAt(whole, tip)));
    return submissions
      .flatMap((submission) => recognise(submission, catalogue.assignments, catalogue.languages))
      .map(({ assignment }) => assignment);
  } catch (error) {
    if (error instanceof UserError) throw error;
    return [];
  }
}

/** Each is graded too, and leaves the result in doubt if it would earn more. */
function withContenders(work: Work, contenders: Contender[]): Work {
  const rivals = contenders.map(({ work: { language, paths, submission }, doubt, mustAgree }) => ({
    language,
    paths,
    submission,
    doubt,
    mustAgree,
  }));
  const notes = contenders.flatMap(({ doubt, isNoted }) => (isNoted ? doubt.cause : []));
  return { ...work, notes: [...work.notes, ...notes], rivals: [...work.rivals, ...rivals] };
}
