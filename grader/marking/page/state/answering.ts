/** What a marker's answer to a mistake records. */

import type { Answer, Recipient } from "../../../model/results/marking.js";
import type { Ledger } from "../../../score/marking/ledger.js";
import { unique } from "../../../support/collections.js";
import type { Occurrence } from "../../protocol.js";
import type { NewEntry } from "./use-marking.js";

type Words = Pick<Answer, "mistake" | "title" | "hidden" | "text" | "upTo">;

export function pointsFor({ cost }: Pick<Occurrence, "cost">, upTo: Answer["upTo"]): number {
  return upTo === "all" ? cost : Math.min(cost, upTo);
}

/** It replaces whatever each of these students had for the mistake. */
export function answerEntry(
  { mistake, title, hidden, text, upTo }: Words,
  given: Occurrence[],
  leftOut: string[],
  ledger: Ledger,
): NewEntry {
  const students = given.map(
    ({ student, cost, earned, work, anchor }): Recipient => ({
      student,
      points: pointsFor({ cost }, upTo),
      cost,
      earned,
      work,
      anchor,
    }),
  );
  const replaced = [...given.map(({ student }) => student), ...leftOut].flatMap(
    (student) => ledger.answers(student).get(mistake) ?? [],
  );
  const checks = unique(given.flatMap((occurrence) => occurrence.checks));
  const after = unique(replaced.map(({ entry }) => entry.id));
  return { kind: "answer", mistake, title, hidden, text, upTo, checks, students, leftOut, after };
}
