/** A half-written answer must reach nobody, so it waits in the browser and not in a journal. */

import { recall, remember } from "./stored.js";
import { usePage } from "./use-marking.js";

/** As it is typed. */
export interface AnswerFields {
  text: string;
  points: string;
  leftOut: string[];
}

interface Drafts {
  read(mistake: string): AnswerFields | undefined;
  write(mistake: string, fields: AnswerFields | undefined): void;
}

export function useDrafts(): Drafts {
  const { scope, assignment } = usePage();
  const keyOf = (mistake: string): string => `grade answer ${scope} ${assignment} ${mistake}`;
  return {
    read: (mistake) => recall(keyOf(mistake)),
    write: (mistake, fields) => remember(keyOf(mistake), fields),
  };
}
