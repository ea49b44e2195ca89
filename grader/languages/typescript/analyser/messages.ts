/** What the analyser is asked, and how it replies. */

import type { Inspection, Token } from "../../../model/language.js";
import type { SourceText } from "../../../model/results/grade.js";
import type { Outline } from "../../../model/source/outline.js";
import type { Place } from "../../../model/source/place.js";
import type { Request } from "./unit.js";

export interface Questions {
  inspect(request: Request): Omit<Inspection, "outline">;
  /** Quickest straight after `inspect` with the same request. */
  outline(request: Request): Outline;
  tokens(source: SourceText): Token[][];
}

export type Topic = keyof Questions;
export type Subject<Asked extends Topic> = Parameters<Questions[Asked]>[0];
export type Answer<Asked extends Topic> = ReturnType<Questions[Asked]>;
export type Question = { [Asked in Topic]: { topic: Asked; subject: Subject<Asked> } }[Topic];
export type Reply = { answer: unknown } | { tooDeep: Place } | { failure: string };
