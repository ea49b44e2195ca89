import type { Inspected } from "../../model/source/inspected.js";
import type { ConstructFact } from "../../model/source/outline.js";
import { solvedFlow } from "./solved-flow.js";

/** Whether a fact stands, given what reaches its method's owner: `xs.concat` of an array does not. */
export function fitsReceiver({ receiver, text }: ConstructFact, work: Inspected): boolean {
  if (!receiver) return true;
  const solver = solvedFlow(work);
  const owners = solver.valuesIn(receiver.slot);
  const mayBe = (kinds: string[]): boolean => owners.some(({ kind }) => kinds.includes(kind));
  if (mayBe(receiver.is)) return true;
  const isOwnMethod = owners.some((owner) => solver.ownMember(owner, text));
  return receiver.presumed && !isOwnMethod && !mayBe([...receiver.isNot, "other"]);
}
