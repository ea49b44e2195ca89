import type { Inspected } from "../model/source/inspected.js";
import type { Place } from "../model/source/place.js";
import { usesOfLibrary } from "./flow/library-calls.js";
import { fitsReceiver } from "./flow/receivers.js";
import { importsOf } from "./rules/imports.js";
import { recursiveCalls } from "./rules/recursion.js";

export interface Sighted {
  at: Place;
  /** The keyword, operator or name, as written. */
  text: string;
  /** A function is given another name here, and no call of it was found. */
  uncalled?: boolean;
}

/** Each place that holds something which an assignment can ban or require. */
export function placesOf(construct: string, work: Inspected): Sighted[] {
  const { outline, language } = work;
  const text = construct.slice(construct.indexOf(":") + 1);
  const withText = (facts: { at: Place }[]): Sighted[] => facts.map(({ at }) => ({ at, text }));
  const usesOf = (name: string): Sighted[] =>
    usesOfLibrary(name, work).map(({ at, from }) => ({
      at,
      text: name.replace(/.*\./, ""),
      uncalled: !from,
    }));
  if (construct.startsWith("call:")) return usesOf(text);
  if (construct.startsWith("import:"))
    return withText(importsOf(text, outline.imports, language.dialect));
  if (construct === "recursion") return withText(recursiveCalls(work));
  const functions = construct === "iteration-method" ? outline.flow.iterationFunctions : [];
  return [
    ...outline.constructs.filter(
      (fact) => fact.construct === construct && fitsReceiver(fact, work),
    ),
    ...functions.flatMap(usesOf),
  ];
}
