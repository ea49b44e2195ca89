import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { readable } from "../../../support/characters.js";
import { groupBy, sortedBy, unique } from "../../../support/collections.js";
import { markerName } from "../../protocol.js";
import { Dialog } from "../controls.js";
import { countMarked } from "../state/roster.js";
import { usePage } from "../state/use-marking.js";

export function ShareDialog({ close }: { close(): void }): JSX.Element {
  const { marking, marker, record, students } = usePage();
  const shares = marking.ledger.shares();
  const known =
    shares.at(-1)?.markers ?? unique([marker, ...marking.ledger.entries.map(({ by }) => by)]);
  const [names, setNames] = useState(known.join(", "));
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.select(), []);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const markers = unique(names.split(/[,;]/).map(markerName)).filter(Boolean);
    // Those still to mark are dealt first, so that what is left is shared evenly.
    const sorted = sortedBy(students, ({ progress }) => [progress === "marked"]);
    const order = sorted.map(({ grade }) => grade.student);
    record({ kind: "share", markers, students: order, after: shares.map(({ id }) => id) });
    close();
  };
  return (
    <Dialog title="Share the class out" close={close}>
      <p class="quiet">
        Give the names that markers pass to <code>--as</code>, with commas between. Each then sees
        their own share first. Leave it empty to stop sharing.
      </p>
      <form class="item-row" onSubmit={onSubmit}>
        <input
          ref={field}
          aria-label="Markers"
          value={names}
          onInput={({ currentTarget }) => setNames(currentTarget.value)}
        />
        <button type="submit">Share</button>
      </form>
      {[...groupBy(students, (student) => student.marker)].map(
        ([name, own]) =>
          name && (
            <p key={name}>
              {readable(name)}{" "}
              <span class="quiet">
                has marked {countMarked(own)} of {own.length}
              </span>
            </p>
          ),
      )}
    </Dialog>
  );
}
