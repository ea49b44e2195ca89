/** How the overview was scrolled, unfolded and focused. A browser forgets that while it is hidden, and on a reload. */

import { attempt } from "../../../support/attempt.js";

interface Place {
  /** Of the page, and then of each table. */
  scrolls: [left: number, top: number][];
  open: boolean[];
  focused: number;
}

const KEY = `grade place ${location.pathname}`;

let place: Place | undefined = attempt(() => JSON.parse(sessionStorage.getItem(KEY) ?? ""));

export function keepPlace(): void {
  if (document.getElementById("overview")?.hidden) return;
  place = {
    scrolls: scrollers().map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]),
    open: all<HTMLDetailsElement>("details").map(({ open }) => open),
    focused: all("a").indexOf(document.activeElement as HTMLElement),
  };
  attempt(() => sessionStorage.setItem(KEY, JSON.stringify(place)));
}

export function restorePlace(): void {
  const { scrolls = [], open = [], focused = -1 } = place ?? {};
  for (const [index, details] of all<HTMLDetailsElement>("details").entries())
    details.open = open[index] ?? false;
  all("a")[focused]?.focus({ preventScroll: true });
  for (const [index, scroller] of scrollers().entries())
    scroller.scrollTo(...(scrolls[index] ?? [0, 0]));
}

function scrollers(): HTMLElement[] {
  return [document.documentElement, ...all(".scrolls")];
}

function all<Found extends HTMLElement = HTMLElement>(selector: string): Found[] {
  return [...document.querySelectorAll<Found>(`#overview ${selector}`)];
}
