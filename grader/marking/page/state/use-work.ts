/** A student's whole result, fetched when it is first wanted. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Grade } from "../../../model/results/grade.js";
import { getOrInsert } from "../../../support/collections.js";
import { type Anonymiser, anonymiserFor } from "../anonymise.js";
import { ask } from "./api.js";
import { type MarkingState, usePage } from "./use-marking.js";

interface WorkRequest {
  work?: Grade;
  done: Promise<unknown>;
}

const requests = new Map<string, WorkRequest>();

/** After a regrade it gives the old result until the new has come, so that no open editor closes. */
export function useWork(
  student: string,
  earlier?: string,
): { work?: Grade; anonymise?: Anonymiser } {
  const page = usePage();
  const { hideNames } = page;
  const request = fetchWork(page, student, earlier);
  const { work } = request;
  const shown = useRef(work);
  shown.current = work ?? shown.current;
  const [, redraw] = useState({});
  useEffect(() => {
    if (!work) void request.done.then(() => request.work && redraw({}));
  });
  const anonymise = useMemo(
    () => (hideNames ? anonymiserFor(student) : undefined),
    [hideNames, student],
  );
  return { work: shown.current, anonymise };
}

/** Also for a student who is likely to be next, who then shows at once. */
export function fetchWork(state: MarkingState, student: string, earlier?: string): WorkRequest {
  const { assignment, stamp } = state;
  const key = JSON.stringify([assignment, stamp, student, earlier]);
  return getOrInsert(requests, key, () => {
    const request: WorkRequest = {
      done: ask("work", { assignment, student, earlier }).then(
        (work) => (request.work = work),
        // A failure is said by the page's own polling, whose next answer brings another try.
        () => requests.delete(key),
      ),
    };
    return request;
  });
}
