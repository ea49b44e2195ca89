/** Runs in the browser. The address holds the assignment and the student, so that a reload keeps them. */

import { type JSX, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { dataIn } from "../../report/html/data.js";
import { addressOf, type View, viewAt } from "../../report/html/view.js";
import type { Session } from "../protocol.js";
import { App } from "./app.js";
import { SaveQueue } from "./state/save-queue.js";

const session = dataIn<Session>("session");
const queue = new SaveQueue(session.scope);

// A button that kept the focus after a click would take the next Space for itself.
addEventListener("click", ({ target, detail }) => {
  const control = detail > 0 && (target as Element).closest<HTMLElement>("button, [type=checkbox]");
  if (control && !control.closest("dialog")) control.blur();
});
render(<Router />, document.getElementById("page") as HTMLElement);

function Router(): JSX.Element {
  const [view, setView] = useState(viewAt(location.hash));
  useEffect(() => addEventListener("hashchange", () => setView(viewAt(location.hash))), []);
  const go = (next: View, replace = false): void => {
    history[replace ? "replaceState" : "pushState"](null, "", addressOf(next));
    setView(next);
  };
  const { id = "" } =
    session.assignments.find((each) => each.id === view.assignment) ?? session.assignments[0] ?? {};
  return (
    <App key={id} session={session} queue={queue} view={{ ...view, assignment: id }} go={go} />
  );
}
