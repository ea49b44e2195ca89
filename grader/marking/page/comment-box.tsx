/** Where a comment is typed. It offers those that have been made on this assignment. */

import type { ComponentChildren, JSX } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { AnonymiserContext, Writing } from "../../report/html/text.js";
import { groupBy, sortedBy } from "../../support/collections.js";
import { holds } from "../../support/words.js";
import { useAnonymousField } from "./controls.js";
import { usePage } from "./state/use-marking.js";

const MOST_OFFERED = 5;

interface Props {
  label: string;
  text: string;
  takesFocus?: boolean;
  onText(text: string): void;
  onEnter(): void;
  /** They stand above the offers, which come and go. */
  children: ComponentChildren;
}

export function CommentBox(props: Props): JSX.Element {
  const { label, text, takesFocus, onText, onEnter, children } = props;
  const element = useRef<HTMLTextAreaElement>(null);
  const field = useAnonymousField(text);
  const [chosen, choose] = useState(-1);
  const offers = useEarlierComments()
    .filter((earlier) => earlier !== text && holds(earlier, text))
    .slice(0, MOST_OFFERED);
  const write = (next: string): void => {
    choose(-1);
    onText(next);
  };
  const take = (offer: string): void => {
    write(offer);
    element.current?.focus();
  };
  useLayoutEffect(() => {
    if (takesFocus) element.current?.focus();
  }, [takesFocus]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, isComposing } = event;
    const offer = offers[chosen];
    const isAtEnd = element.current?.selectionStart === text.length;
    if (isComposing || shiftKey) return;
    if (key === "ArrowDown" && isAtEnd) choose(Math.min(chosen + 1, offers.length - 1));
    else if (key === "ArrowUp" && offer) choose(chosen - 1);
    else if ((key === "Enter" || key === "Tab") && offer) take(offer);
    else if (key === "Enter") onEnter();
    else return;
    event.preventDefault();
  };
  return (
    <div class="comment-box">
      <textarea
        ref={element}
        aria-label={label}
        placeholder={label}
        rows={2}
        dir="auto"
        {...field}
        onInput={({ currentTarget }) => write(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {children}
      {offers.length > 0 && (
        <fieldset class="offers">
          <legend class="quiet">
            Said before <kbd>↓</kbd>
          </legend>
          {offers.map((offer, index) => (
            <button
              key={offer}
              type="button"
              tabIndex={-1}
              aria-pressed={index === chosen}
              onClick={() => take(offer)}
            >
              <Writing text={offer} />
            </button>
          ))}
        </fieldset>
      )}
    </div>
  );
}

/** The commonest first, and then the latest. One that holds a hidden name would give it away. */
function useEarlierComments(): string[] {
  const { marking, students } = usePage();
  const anonymiser = useContext(AnonymiserContext);
  return useMemo(() => {
    const remarks = students.flatMap(({ grade }) => marking.remarks(grade.student, []));
    const same = [...groupBy(remarks, ({ text }) => text)];
    const latestOf = (own: typeof remarks): number =>
      own.reduce((latest, { entry }) => Math.max(latest, Date.parse(entry.at) || 0), 0);
    return sortedBy(same, ([, own]) => [-own.length, -latestOf(own)])
      .map(([text]) => text)
      .filter((text) => (anonymiser?.writing(text) ?? text) === text);
  }, [marking, students, anonymiser]);
}
