/** Runs in the browser. The address holds the assignment and the student, so that a reload keeps them. */

import { type JSX, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { dataIn } from "../../report/html/data.js";
import { addressOf, type View, viewAt } from "../../report/html/view.js";
import type { AssignmentProgress, Session } from "../protocol.js";
import { App } from "./app.js";
import { ask } from "./state/api.js";
import { SaveQueue } from "./state/save-queue.js";
import { recall, remember } from "./state/stored.js";

const session = dataIn<Session>("session");
const queue = new SaveQueue(session.scope);
const LAST_VIEW = `grade view ${session.scope}`;
const FIRST_PAUSE_MS = 300;
const PAUSE_MS = { least: 2000, most: 30_000 };

// A button that kept the focus after a click would take the next Space for itself.
addEventListener("click", ({ target, detail }) => {
  const control = detail > 0 && (target as Element).closest<HTMLElement>("button, [type=checkbox]");
  if (control && !control.closest("dialog")) control.blur();
});
render(<Router />, document.getElementById("page") as HTMLElement);

function Router(): JSX.Element {
  const [view, setView] = useState<View>(() =>
    location.hash ? viewAt(location.hash) : (recall(LAST_VIEW) ?? {}),
  );
  const [assignments, setAssignments] = useState(session.assignments);
  useEffect(() => {
    addEventListener("hashchange", () => setView(viewAt(location.hash)));
    void followAssignments(setAssignments);
  }, []);
  useEffect(() => remember(LAST_VIEW, view), [view]);
  const go = (next: View, replace = false): void => {
    history[replace ? "replaceState" : "pushState"](null, "", addressOf(next));
    setView(next);
  };
  const [assignment = ""] = [view.assignment, session.latest, assignments[0]?.id].filter((id) =>
    assignments.some((each) => each.id === id),
  );
  return (
    <App
      session={{ ...session, assignments }}
      queue={queue}
      view={{ ...view, assignment }}
      go={go}
    />
  );
}

/** Counting a whole term takes the server a while, so it is asked less often the longer that takes. */
async function followAssignments(show: (all: AssignmentProgress[]) => void): Promise<void> {
  for (let pause = FIRST_PAUSE_MS, shown = ""; ; ) {
    await new Promise((resume) => setTimeout(resume, pause));
    const started = performance.now();
    // The page's own polling says when the server is gone.
    const all = await ask("assignments", {}).catch(() => []);
    if (all.length > 0 && JSON.stringify(all) !== shown) show(all);
    shown = JSON.stringify(all);
    pause = Math.min(Math.max(PAUSE_MS.least, 20 * (performance.now() - started)), PAUSE_MS.most);
  }
}
