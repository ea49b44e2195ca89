import type { Dialect } from "../../model/dialect.js";
import type { Evidence } from "../../model/results/finding.js";
import type { Place } from "../../model/source/place.js";
import type { Problem } from "../problem.js";

/** Words between backticks are code. */
export interface Words {
  message: string;
  advice?: string;
  /** For the evidence, where what was expected is not a value. */
  values?: Evidence["values"];
}

/** What the words may use besides the problem itself. */
export interface MessageContext extends Partial<Place> {
  /** "`inputGuess`" or "Your program", to start a sentence with. */
  actor: string;
  dialect: Dialect;
  /** The function has one, so advice may speak of it. */
  hasLoop: boolean;
}

/** The words for each kind of a group of problems. */
export type Catalogue<Group extends Problem> = {
  [Code in Group["code"]]: (
    problem: Extract<Group, { code: Code }>,
    context: MessageContext,
  ) => Words;
};
