/** What all the cases of a function have in common may be a promise of the handout's, so made-up ones keep it. */

import { type Case, inLanguage } from "../../model/course/case.js";
import { type Datum, datumOf } from "../../model/values/datum.js";
import { attempt } from "../../support/attempt.js";
import { unique } from "../../support/collections.js";

/** Of one call's arguments. Nothing, where it does not apply or says too little. */
type Property = (args: Datum[]) => string | boolean | undefined;

const listsIn = (args: Datum[]): Datum[][] => args.filter((each) => Array.isArray(each));
const numbersIn = (datum: Datum): number[] =>
  Array.isArray(datum) ? datum.flatMap(numbersIn) : typeof datum === "number" ? [datum] : [];

function ofLongLists(test: (numbers: number[]) => boolean): Property {
  return (args) => {
    const long = listsIn(args)
      .map(numbersIn)
      .filter(({ length }) => length > 1);
    return long.length > 0 ? long.every(test) : undefined;
  };
}

const PROPERTIES: Property[] = [
  ofLongLists((all) => all.every((each, at) => each >= (all[at - 1] ?? each))),
  ofLongLists((all) => unique(all).length === all.length),
  (args) => numbersIn(args).every((each) => each !== 0),
  (args) => {
    const sized = args.filter((each) => typeof each === "string" || Array.isArray(each));
    return sized.length > 1 ? unique(sized.map(({ length }) => length)).length === 1 : undefined;
  },
  (args) => {
    const rows = listsIn(listsIn(args).flat());
    return rows.length > 1 ? unique(rows.map(({ length }) => length)).length === 1 : undefined;
  },
  (args) => args.every((each) => typeof each !== "string" || !/^\s|\s$|\s\s/.test(each)),
  // A number beside a list may be a position in it.
  (args) => {
    const [list] = listsIn(args);
    return list && args.every((each) => typeof each !== "number" || each <= list.length);
  },
  // The form of each text, as of a date or a time.
  (args) =>
    args
      .map((each) =>
        typeof each === "string" ? each.replace(/\p{L}+/gu, "a").replace(/\d+/g, "0") : "",
      )
      .join(),
];

export function keepsPreconditions(testCase: Case, models: Case[], language: string): boolean {
  const own = argumentsOf(testCase, language);
  const others = models
    .filter(({ steps }) => !steps[0].throws)
    .map((model) => argumentsOf(model, language));
  return PROPERTIES.every((property) => {
    const seen = others.map(property).filter((each) => each !== undefined);
    const isPromised = seen.length > 2 && unique(seen).length === 1 && seen[0] !== false;
    return !isPromised || (property(own) ?? seen[0]) === seen[0];
  });
}

/** For a `run`, those of a call whose arguments read as JSON but for their brackets and quotes. */
function argumentsOf({ steps: [{ action }] }: Case, language: string): Datum[] {
  if (action.kind === "call") return action.args.map(datumOf);
  const source = (action.kind === "run" && inLanguage(action.source, language)) || "";
  const json = source
    .replace(/^[^(]*/, "")
    .replaceAll("(", "[")
    .replace(/,?\s*[)\]]/g, "]")
    .replaceAll("'", '"');
  return attempt(() => JSON.parse(json)) ?? [];
}
