import { useEffect, useMemo, useReducer } from "preact/hooks";
import type { Files, PageAssignment, PageLanguage } from "../course.js";
import { type Changes, hasUnkeptWork, KeptWork, withChanges } from "./kept-work.js";

export interface PageWork {
  files: Files;
  /** The paths of those that are not as the starter has them. */
  changed: string[];
  change(changes: Changes): void;
  startAgain(): void;
}

/** The work in the editor: the starter, with whatever the student has changed in any tab. */
export function useWork(course: string, { id }: PageAssignment, language: PageLanguage): PageWork {
  const { starter } = language;
  const kept = useMemo(() => new KeptWork(course, id, language.id), [course, id, language]);
  const [version, refresh] = useReducer<number, void>((count) => count + 1, 0);
  const changes = useMemo(() => kept.changes(), [kept, version]);

  useEffect(() => {
    const reread = (): void => refresh();
    const warn = (event: Event): void => void (hasUnkeptWork() && event.preventDefault());
    // Not every browser tells a local file of what another tab has stored.
    const events = { storage: reread, focus: reread, beforeunload: warn };
    for (const [name, listener] of Object.entries(events)) addEventListener(name, listener);
    return () => {
      for (const [name, listener] of Object.entries(events)) removeEventListener(name, listener);
    };
  }, []);

  const change = (wanted: Record<string, Changes[string] | undefined>): void => {
    // What is as the starter has it is not stored, so that a newer starter takes its place.
    const entries = Object.entries(wanted).map(([path, content]) => [
      path,
      content === (starter[path] ?? null) ? undefined : content,
    ]);
    kept.change(Object.fromEntries(entries));
    refresh();
  };
  return {
    files: useMemo(() => withChanges(starter, changes), [starter, changes]),
    changed: Object.keys(changes),
    change,
    startAgain: () =>
      change(Object.fromEntries(Object.keys(changes).map((path) => [path, undefined]))),
  };
}

/** Firefox gives each local file a storage of its own. */
export function keptWords({ changed }: PageWork): string {
  const mayBeElsewhere = location.protocol === "file:" && navigator.userAgent.includes("Firefox");
  return mayBeElsewhere && changed.length === 0
    ? "Did you work in an older copy of this page? See Help."
    : "Kept in this browser as you type";
}
