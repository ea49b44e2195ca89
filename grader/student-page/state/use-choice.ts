import { useEffect, useState } from "preact/hooks";
import type { PageAssignment, PageCourse, PageLanguage } from "../course.js";
import { keepChoice, keptChoice } from "./kept-work.js";

export interface Choice {
  assignment: PageAssignment;
  language: PageLanguage;
  choose(wanted: { assignment?: string; language?: string }): void;
  /** Whether the browser lets the page store anything. */
  canKeep: boolean;
}

/** It stands in the address, so that an instructor can link to it. With none there, it is the last one. */
export function useChoice({ name, assignments }: PageCourse): Choice {
  const [text, setText] = useState(() => choiceInAddress() ?? keptChoice(name) ?? "");
  const wanted = new URLSearchParams(text);
  const assignment =
    assignments.find(({ id }) => id === wanted.get("assignment")) ?? assignments[0];
  const { languages } = assignment;
  const language = languages.find(({ id }) => id === wanted.get("language")) ?? languages[0];
  const chosen = { assignment: assignment.id, language: language.id };
  const [canKeep, setCanKeep] = useState(true);

  useEffect(() => setCanKeep(keepChoice(name, text)), [name, text]);
  useEffect(() => {
    const follow = (): void => setText((before) => choiceInAddress() ?? before);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  const choose: Choice["choose"] = (change) => {
    const latest = String(new URLSearchParams({ ...chosen, ...change }));
    setText(latest);
    location.replace(`#${latest}`);
  };
  return { assignment, language, choose, canKeep };
}

function choiceInAddress(): string | undefined {
  return /assignment=|language=/.test(location.hash) ? location.hash.slice(1) : undefined;
}
