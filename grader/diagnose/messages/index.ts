/** The only place where a problem becomes sentences. */

import type { Dialect } from "../../model/dialect.js";
import type { FindingCode } from "../../model/results/finding.js";
import type { Thrown } from "../../model/running/observation.js";
import type { Place } from "../../model/source/place.js";
import { showError } from "../../model/values/show.js";
import { unique } from "../../support/collections.js";
import { code, listOf } from "../../support/words.js";
import { type Diagnosis, findingCode, isAt, type Problem } from "../problem.js";
import type { Catalogue, MessageContext, Words } from "./catalogue.js";
import { ENDING_MESSAGES, firstLineOf } from "./endings.js";
import { changeAdvice, faultMessage } from "./faults.js";
import { OBSTACLE_MESSAGES } from "./obstacles.js";
import { OUTPUT_MESSAGES } from "./output.js";
import { RESULT_MESSAGES } from "./results.js";
import { SOURCE_MESSAGES } from "./source.js";
import { TEST_MESSAGES } from "./tests.js";
import { WORDING_MESSAGES } from "./wording.js";

const CATALOGUE: Catalogue<Problem> = {
  ...WORDING_MESSAGES,
  ...OUTPUT_MESSAGES,
  ...RESULT_MESSAGES,
  ...ENDING_MESSAGES,
  ...OBSTACLE_MESSAGES,
  ...SOURCE_MESSAGES,
  ...TEST_MESSAGES,
};

const MOST_PLACES = 6;

/** What the evidence does not show by itself. */
const RESULTS: Partial<Record<FindingCode, string>> = {
  "endless-loop": "As a result, the program never ends.",
  "too-much-output": "As a result, the program never stops printing.",
  "wanted-more-input": "As a result, the program asks for input when it should not.",
  "unused-input": "As a result, the program does not read all of its input.",
  "missing-assertion": "As a result, it accepts an argument that it should refuse.",
};

export function wordsFor(
  diagnosis: Diagnosis,
  dialect: Dialect,
  hasLoop = false,
): Words & { hint?: string } {
  const { file, line, alsoAt = [], textAt, dependsOn, likelyCause, onlyFailing } = diagnosis;
  const actor = diagnosis.actor === undefined ? "Your program" : code(diagnosis.actor);
  const context = { actor, dialect, file, line, hasLoop };
  const say = (each: Problem): Words =>
    (CATALOGUE[each.code] as (each: Problem, context: MessageContext) => Words)(each, context);
  const nameOf = (place: Place): string =>
    place.file === file ? `line ${place.line}` : `${place.file}:${place.line}`;

  const words = atFault(diagnosis, say, nameOf, dialect);
  const others = unique(alsoAt.map(nameOf)).filter((place) => place !== `line ${line}`);
  const along = unique((diagnosis.alsoChanged ?? []).map(nameOf)).filter(
    (place) => place !== `line ${line}`,
  );
  const listed =
    others.length > MOST_PLACES
      ? [...others.slice(0, MOST_PLACES - 1), `${others.length - MOST_PLACES + 1} more`]
      : others;
  const advice = [
    dependsOn
      ? `This code uses ${code(dependsOn)}. Fix that first, and this may go away too.`
      : words.advice,
    diagnosis.isBehindOthers && "You will see this once your other mistakes are fixed.",
    onlyFailing &&
      `${onlyFailing.length === 1 ? "Line" : "Lines"} ${listOf(onlyFailing.map(String))} ${onlyFailing.length === 1 ? "runs" : "run"} in no check that passes, so look there first.`,
    textAt && `The text itself is on ${nameOf(textAt)}.`,
    listed.length > 0 && `The same goes for ${listOf(listed)}.`,
    along.length > 0 && `With it, ${listOf(along)} must change too.`,
    ...(diagnosis.change ?? []).map(changeAdvice),
  ];
  const hint = diagnosis.hint ?? (likelyCause && say(likelyCause).message);
  return { ...words, advice: advice.filter(Boolean).join(" ") || undefined, hint };
}

/** With a fault, the symptom is only its result, and the symptom's stock advice may not apply. */
function atFault(
  diagnosis: Diagnosis,
  say: (problem: Problem) => Words,
  nameOf: (place: Place) => string,
  dialect: Dialect,
): Words {
  const { problem, fault, verified, isPartial, also = [], moreFaults = [] } = diagnosis;
  const words = say(problem);
  if (!fault) {
    const slips = also.map((each) => say(each).message);
    return { ...words, message: unique([words.message, ...slips]).join(" ") };
  }
  const { crashAt: { file = "", line = 0 } = {}, isOwnSymptom = true } = fault;
  const crashesHere = isAt(diagnosis, { file, line });
  const isCrash = problem.code === "crash" && line > 0 && (isOwnSymptom || crashesHere);
  const sentences = [
    isCrash && crashSentence(problem.error, crashesHere ? "this line" : nameOf({ file, line })),
    isCrash && !crashesHere && `The cause is on line ${diagnosis.line}.`,
    isOwnSymptom &&
      problem.code === "wrong-argument" &&
      problem.change === "unwanted" &&
      words.message,
    faultMessage([fault, ...moreFaults], crashesHere, dialect),
  ];
  const advice = [
    isCrash && crashesHere && problem.error.unknownName !== undefined && words.advice,
    isOwnSymptom
      ? RESULTS[findingCode(problem)]
      : "The check that is shown meets another mistake too.",
    verified && "A small change here was tried, and it fixes this.",
    isPartial && "Some of these checks need another fix as well.",
  ];
  const joined = (parts: unknown[]): string => parts.filter(Boolean).join(" ");
  return { values: words.values, message: joined(sentences), advice: joined(advice) };
}

function crashSentence(error: Thrown, place: string): string {
  const subject = place.replace(
    /^(this|line)\b/,
    (word) => word.charAt(0).toUpperCase() + word.slice(1),
  );
  if (error.nature === "overflow") return `The call on ${place} repeats without end.`;
  if (error.nature === "assertion") return `The assertion on ${place} fails.`;
  return `${subject} crashes with ${firstLineOf(showError(error)).replace(/\.$/, "")}.`;
}
