/** Who marked a part. Where marks disagree, or the work has changed, what there is to choose from. */

import type { JSX } from "preact";
import type { RubricItem } from "../../../model/results/marking.js";
import { signed } from "../../../model/results/points.js";
import { Writing } from "../../../report/html/text.js";
import { readable } from "../../../support/characters.js";
import type { PartEditor } from "../state/part-editor.js";
import { usePage } from "../state/use-marking.js";

/** It stands below the items, and always takes a line, so that a mark moves nothing. */
export function GivenMarks({ editor }: { editor: PartEditor }): JSX.Element {
  const { record } = usePage();
  const { part, givenMarks } = editor;
  if (!part.disputed && !part.markedEarlier)
    return (
      <p class="quiet by">
        {givenMarks.length > 0
          ? `By ${readable(givenMarks.map(({ by }) => by).join(" and "))}`
          : "Not marked yet"}
        {editor.isOwn && (
          <button type="button" class="link" onClick={() => record(editor.withdraw())}>
            Clear
          </button>
        )}
      </p>
    );
  // Keeping a mark would settle nothing while what it is worth is open.
  if (givenMarks.some(({ points }) => points.length > 1)) return <OpenWorth editor={editor} />;
  const trouble = givenMarks.some(({ outOf }) => outOf !== part.maxScore)
    ? "This was marked out of another maximum."
    : "These marks disagree, so the total is pending.";
  return (
    <div class="settle">
      <p>
        {part.disputed ? trouble : "The work has changed since it was marked."} <kbd>y</kbd>
      </p>
      {givenMarks.map((given) => (
        <div key={given.origin} class="given-mark">
          <span>
            <strong>
              {given.points[0]} / {given.outOf}
            </strong>{" "}
            from {readable(given.by)}
            {given.mark?.items.map(({ id, text }) => (
              <div key={id} class="quiet">
                <Writing text={text} />
              </div>
            ))}
          </span>
          <button
            type="button"
            aria-label={`Keep the mark from ${given.by}`}
            onClick={() => record(editor.keep(given))}
          >
            Keep
          </button>
        </div>
      ))}
    </div>
  );
}

function OpenWorth({ editor }: { editor: PartEditor }): JSX.Element {
  const applied = new Set(editor.givenMarks.flatMap(({ mark }) => mark?.items.map(({ id }) => id)));
  const items = [...editor.rubric.values()]
    .map(([item]) => item)
    .filter(({ id }) => applied.has(id));
  return (
    <div class="settle">
      <p>
        {editor.isDirectionDisputed
          ? "It depends on which way the part counts."
          : "Two people gave an item different points. Keep one, for everyone who has it."}{" "}
        <kbd>y</kbd>
      </p>
      {items.map((item) => (
        <ItemVersions key={item.id} editor={editor} item={item} />
      ))}
    </div>
  );
}

/** A button for each way in which an item stands, where it has more than one. */
export function ItemVersions({
  editor,
  item,
}: {
  editor: PartEditor;
  item: RubricItem;
}): JSX.Element | null {
  const { record } = usePage();
  const versions = editor.versionsOf(item);
  if (versions.length < 2) return null;
  return (
    <div class="buttons">
      {versions.map(({ origin, by, removed, ...version }) => (
        <button
          key={origin}
          type="button"
          onClick={() => record(editor.changeItem(version, removed))}
        >
          Keep {readable(by)}'s:{" "}
          <Writing text={removed ? "removed" : `${version.text} ${signed(version.points)}`} />
        </button>
      ))}
    </div>
  );
}
