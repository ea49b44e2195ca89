/** The line that the marker is on, and the range that they have selected from it. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { SourceText } from "../../../model/results/grade.js";
import type { LineRange } from "../../../model/results/marking.js";
import type { Place } from "../../../model/source/place.js";
import { useKeys } from "../keys.js";

const PAGE = 20;

interface Cursor {
  at?: { file: string; line: number };
  range?: LineRange;
  moveTo(place: Place, extend?: boolean): void;
}

/** `notes` are the places that `.` stops at. */
export function useCursor(sources: SourceText[], notes: Partial<Place>[]): Cursor {
  const lines = sources.flatMap(({ path: file, text }) =>
    text
      .replace(/\n$/, "")
      .split("\n")
      .map((_, index) => ({ file, line: index + 1 })),
  );
  const [{ head, tail }, setEnds] = useState({ head: 0, tail: 0 });
  const [at, from] = [lines[head], lines[tail]];
  const move = (index: number, extend = false): void => {
    const next = Math.min(Math.max(index, 0), lines.length - 1);
    if (next < 0) return;
    setEnds((ends) => {
      if (!extend) return { head: next, tail: next };
      return lines[next]?.file === lines[ends.tail]?.file ? { ...ends, head: next } : ends;
    });
  };
  const indexOf = (place: Partial<Place>): number =>
    lines.findIndex(({ file, line }) => file === place.file && line === place.line);
  useKeys({
    down: () => move(head + 1),
    up: () => move(head - 1),
    extendDown: () => move(head + 1, true),
    extendUp: () => move(head - 1, true),
    pageDown: () => move(head + PAGE),
    pageUp: () => move(head - PAGE),
    nextNote: () => {
      const stops = notes.map(indexOf).filter((index) => index >= 0);
      stops.sort((a, b) => a - b);
      move(stops.find((index) => index > head) ?? stops[0] ?? head);
    },
  });
  useLayoutEffect(() => {
    // A line that moved under a pressed button would be selected too.
    if (head >= 0 && !document.querySelector(".source:active"))
      document.querySelector(".cursor")?.scrollIntoView({ block: "nearest" });
  }, [head]);
  return {
    at,
    range: at &&
      from && {
        file: at.file,
        line: Math.min(at.line, from.line),
        endLine: Math.max(at.line, from.line),
      },
    moveTo: (place, extend) => indexOf(place) >= 0 && move(indexOf(place), extend),
  };
}
