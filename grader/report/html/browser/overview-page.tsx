/** Runs in the browser: an overview, or the student that the address names. The overview keeps its place. */

import { type ComponentChildren, type JSX, render } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { readable } from "../../../support/characters.js";
import { addressOf, type View, type Viewing, viewAt } from "../view.js";
import { PLACE } from "../work.js";
import { keepPlace, restorePlace } from "./place.js";

interface Page {
  overview(viewing: Viewing): JSX.Element;
  /** Nothing where the view names no student of the page's. */
  student(view: View): OneStudent | undefined;
}

export interface OneStudent {
  title: string;
  /** The names of those whom Previous and Next go through, and what they have in common. */
  among: string[];
  caption?: ComponentChildren;
  body: JSX.Element;
}

const OVERVIEW_TITLE = document.title;

export function start(page: Page): void {
  const root = document.getElementById("page") as HTMLElement;
  history.scrollRestoration = "manual";
  document.addEventListener("click", followWithinPage);
  addEventListener("pagehide", keepPlace);
  root.replaceChildren();
  render(<Router page={page} />, root);
}

function Router({ page }: { page: Page }): JSX.Element {
  const [view, setView] = useState(viewAt(location.hash));
  const student = page.student(view);
  const title = student?.title;
  useEffect(() => {
    addEventListener("hashchange", () => {
      keepPlace();
      setView(viewAt(location.hash));
    });
  }, []);
  useLayoutEffect(() => {
    document.title = title === undefined ? OVERVIEW_TITLE : readable(title);
    if (title === undefined) return restorePlace();
    document.querySelector<HTMLElement>("nav :focus, article h2")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [title]);

  const { sort, find } = view;
  const overview = useMemo(() => {
    const change = (next: View): void => {
      history.replaceState(null, "", addressOf(next));
      setView(next);
    };
    return page.overview({ view: { sort, find }, change });
  }, [page, sort, find]);
  return (
    <>
      <main id="overview" class="report" hidden={student !== undefined}>
        {overview}
      </main>
      {student && (
        <main class="report">
          <Steps student={student} view={view} />
          <div key={title}>{student.body}</div>
        </main>
      )}
    </>
  );
}

/** Both are always there, so that Next stays under the pointer. */
function Steps({ student, view }: { student: OneStudent; view: View }): JSX.Element {
  const { among, caption } = student;
  const position = among.indexOf(view.student ?? "");
  const neighbours = { Previous: among[position - 1], Next: among[position + 1] };
  return (
    <nav class="steps" aria-label="Students">
      <a href={addressOf({ sort: view.sort, find: view.find })}>All students</a>
      {Object.entries(neighbours).map(([label, other]) =>
        other === undefined ? (
          <span key={label} class="quiet">
            {label}
          </span>
        ) : (
          <a key={label} href={addressOf({ ...view, student: other })}>
            {label}
          </a>
        ),
      )}
      <span class="quiet caption">
        {position >= 0 && `${position + 1} of ${among.length}`} {caption}
      </span>
    </nav>
  );
}

/** Such a link must leave the address alone, since that says what the page shows. */
function followWithinPage(event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLAnchorElement>(`a[href^="#${PLACE}"]`);
  const target = link && document.getElementById(link.hash.slice(1));
  if (!target) return;
  event.preventDefault();
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}
