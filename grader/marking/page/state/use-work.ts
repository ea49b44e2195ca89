/** A student's whole result, fetched when it is first wanted. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { Grade } from "../../../model/results/grade.js";
import { ask } from "./api.js";
import type { MarkingState } from "./use-marking.js";

const fetched = new Map<string, Grade>();
const pending = new Map<string, Promise<void>>();

/** After a regrade it gives the old result until the new has come, so that no open editor closes. */
export function useWork(
  classroom: MarkingState,
  student: string,
  earlier?: string,
): Grade | undefined {
  const work = fetched.get(keyOf(classroom, student, earlier));
  const shown = useRef(work);
  shown.current = work ?? shown.current;
  const [, redraw] = useState({});
  useEffect(() => {
    // A failure is said by the page's own polling, whose next answer brings another try.
    if (!work)
      fetchWork(classroom, student, earlier).then(
        () => redraw({}),
        () => {},
      );
  });
  return shown.current;
}

/** Also for a student who is likely to be next, who then shows at once. */
export function fetchWork(
  classroom: MarkingState,
  student: string,
  earlier?: string,
): Promise<void> {
  const key = keyOf(classroom, student, earlier);
  const request =
    pending.get(key) ??
    ask("work", { assignment: classroom.assignment, student, earlier }).then(
      (grade) => void fetched.set(key, grade),
      (error) => {
        pending.delete(key);
        throw error;
      },
    );
  pending.set(key, request);
  return request;
}

function keyOf(
  { assignment, stamp }: MarkingState,
  student: string,
  earlier: string | undefined,
): string {
  return JSON.stringify([assignment, stamp, student, earlier]);
}
