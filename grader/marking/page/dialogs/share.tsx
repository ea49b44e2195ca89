/** Deals the students who are still to mark out among the markers. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { readable } from "../../../support/characters.js";
import { unique } from "../../../support/collections.js";
import { listOf, plural } from "../../../support/words.js";
import { markerName } from "../../protocol.js";
import { Dialog } from "../controls.js";
import { markersOf, rivalShares } from "../state/roster.js";
import { usePage } from "../state/use-marking.js";

export function ShareDialog({ close }: { close(): void }): JSX.Element {
  const { marking, marker, record, students } = usePage();
  const shares = marking.ledger.shares();
  const rivals = rivalShares(marking.ledger);
  const current = shares.at(-1)?.markers ?? [];
  const known = unique([...current, marker, ...marking.ledger.entries.map(({ by }) => by)]);
  const [typed, setTyped] = useState((current.length > 0 ? current : known).join(", "));
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.select(), []);
  const markers = markersIn(typed, known);
  const toDeal = students.filter(
    ({ progress, grade }) =>
      progress === "to mark" || grade.parts.every(({ kind }) => kind !== "manual"),
  );
  const share = (among: string[], dealt: string[]): void => {
    record({ kind: "share", markers: among, students: dealt, after: shares.map(({ id }) => id) });
    close();
  };
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    share(
      markers,
      toDeal.map(({ grade }) => grade.student),
    );
  };
  const credits = students.flatMap(({ grade }) => markersOf(grade, marking));
  const leftFor = (name: string): number =>
    students.filter((each) => each.marker === name && each.progress !== "marked").length;
  return (
    <Dialog title="Share the class out" close={close}>
      {rivals.length > 1 && (
        <div class="settle buttons">
          {rivals.map((rival) => (
            <button
              key={rival.id}
              type="button"
              onClick={() => share(rival.markers, rival.students)}
            >
              {readable(`Keep ${rival.by}'s: ${listOf(rival.markers) || "no sharing"}`)}
            </button>
          ))}
        </div>
      )}
      <p class="quiet">
        Give the names that markers pass to <code>--as</code>, with commas between. Each then sees
        their own share first. Students who are marked stay with their marker.
      </p>
      <form class="item-row" onSubmit={onSubmit}>
        <input
          ref={field}
          aria-label="Markers"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <button type="submit">Share</button>
      </form>
      <p class="quiet">
        {markers.length === 0
          ? "With no names, the class is not shared."
          : `This deals ${plural(toDeal.length, "student")} to ${plural(markers.length, "marker")}: ${readable(listOf(markers.map((name) => `“${name}”`)))}.`}
      </p>
      {unique([...current, ...credits]).map((name) => (
        <p key={name}>
          {readable(name)}{" "}
          <span class="quiet">
            has marked {credits.filter((by) => by === name).length}
            {current.includes(name) && `, and has ${leftFor(name)} to go`}
          </span>
        </p>
      ))}
    </Dialog>
  );
}

/** A name may have a space in it. So spaces part names only where there is no comma, or each word is a known marker. */
function markersIn(typed: string, known: string[]): string[] {
  const names = typed.split(/[,;]/).map(markerName);
  const apart = names.flatMap((name) => {
    const words = name.split(/\s+/);
    const areSeveral = names.length === 1 || words.every((word) => known.includes(word));
    return areSeveral && !known.includes(name) ? words : name;
  });
  return unique(apart).filter(Boolean);
}
