import type { Inspected } from "../model/source/inspected.js";
import type { ConstructFact } from "../model/source/outline.js";
import type { Place } from "../model/source/place.js";
import { usesOfLibrary } from "./flow/library-calls.js";
import { solvedFlow } from "./flow/solved-flow.js";
import { importsOf } from "./rules/imports.js";
import { recursiveCalls } from "./rules/recursion.js";

export interface Occurrence {
  at: Place;
  /** The keyword, operator or name, as written. */
  text: string;
  /** A function is given another name here, and no call of it was found. */
  uncalled?: boolean;
}

/** Each place that holds something which an assignment can ban or require. */
export function occurrencesOf(construct: string, work: Inspected): Occurrence[] {
  const { outline, language } = work;
  const text = construct.slice(construct.indexOf(":") + 1);
  const withText = (facts: { at: Place }[]): Occurrence[] => facts.map(({ at }) => ({ at, text }));
  const usesOf = (name: string): Occurrence[] =>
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

/** Whether a fact stands, given what reaches its method's owner: `xs.concat` of an array does not. */
function fitsReceiver({ receiver, text }: ConstructFact, work: Inspected): boolean {
  if (!receiver) return true;
  const solver = solvedFlow(work);
  const owners = solver.valuesIn(receiver.slot);
  const mayBe = (kinds: string[]): boolean => owners.some(({ kind }) => kinds.includes(kind));
  if (mayBe(receiver.is)) return true;
  const isOwnMethod = owners.some((owner) => solver.ownMember(owner, text));
  return receiver.presumed && !isOwnMethod && !mayBe([...receiver.isNot, "other"]);
}
