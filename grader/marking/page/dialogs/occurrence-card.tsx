/** One student's own lines, among those of all with the same mistake. */

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Cost } from "../../../report/html/notes.js";
import { Prose, Quoted } from "../../../report/html/text.js";
import type { Occurrence } from "../../protocol.js";
import { Anonymous } from "../controls.js";

interface Props {
  occurrence: Occurrence;
  label: string;
  /** What they would get back. Absent while they are left out. */
  points?: number;
  note?: string;
  toggle(): void;
  open(): void;
}

export function OccurrenceCard({
  occurrence,
  label,
  points,
  note,
  toggle,
  open,
}: Props): JSX.Element {
  // There may be a thousand, and the form is drawn at each key.
  const lines = useMemo(
    () => (
      <Anonymous student={occurrence.student}>
        <Excerpt occurrence={occurrence} />
      </Anonymous>
    ),
    [occurrence],
  );
  return (
    <li class={points === undefined ? "left-out" : undefined}>
      <p class="buttons">
        <label>
          <input type="checkbox" checked={points !== undefined} onChange={toggle} />{" "}
          <strong>{label}</strong>
        </label>
        <Cost cost={occurrence.cost} />
        {points === undefined && <span class="quiet">Left out</span>}
        {points ? <span class="good number">+{points} back</span> : null}
        <button type="button" class="link apart" aria-label={`Open ${label}`} onClick={open}>
          Open
        </button>
      </p>
      {note && <p class="bad">{note}</p>}
      {lines}
    </li>
  );
}

function Excerpt({
  occurrence: { excerpt, anchor, message },
}: {
  occurrence: Occurrence;
}): JSX.Element {
  if (!excerpt)
    return (
      <p class="quiet">
        {message ? <Prose text={message} /> : "The grader no longer finds this mistake here."}
      </p>
    );
  const indents = excerpt.lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0);
  const lines = excerpt.lines.map((line) => line.slice(Math.min(...indents)));
  const at = (anchor?.line ?? 0) - excerpt.from;
  return (
    <div class="excerpt">
      <Quoted
        text={lines
          .slice(0, at)
          .join("\n")
          .replace(/^\s*\n/, "")}
      />
      <div class="differs">
        <Quoted text={lines[at] ?? ""} />
      </div>
      <Quoted
        text={lines
          .slice(at + 1)
          .join("\n")
          .trimEnd()}
      />
    </div>
  );
}
