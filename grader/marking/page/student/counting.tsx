/** Which way a part counts, and the button that turns it round for the whole class. */

import type { JSX } from "preact";
import type { Direction } from "../../../model/results/marking.js";
import type { PartEditor } from "../state/part-editor.js";
import type { NewEntry } from "../state/use-marking.js";

interface Props {
  marker: PartEditor;
  record(step: NewEntry): void;
  say(text: string): void;
}

export function Counting({ marker, record, say }: Props): JSX.Element {
  const { isDirectionDisputed, countsWrongWay } = marker;
  const [now, other]: [Direction, Direction] = marker.start === 0 ? ["up", "down"] : ["down", "up"];
  const button = (direction: Direction): JSX.Element => (
    <button
      type="button"
      onClick={() => {
        record(marker.count(direction));
        say(directionNotice(marker, direction));
      }}
    >
      Count {wayOf(marker, direction)}
    </button>
  );
  return (
    <p class={isDirectionDisputed || countsWrongWay ? "counting settle" : "counting quiet"}>
      <span>
        {isDirectionDisputed
          ? "This part has been counted both ways. Choose one for everyone."
          : `Counts ${wayOf(marker, now)}${countsWrongWay ? `, but no item ${now === "up" ? "gives points" : "takes points off"}` : ""}.`}
      </span>
      {isDirectionDisputed && button(now)}
      {button(other)}
    </p>
  );
}

export function directionNotice(marker: PartEditor, direction: Direction): string {
  return `This part now counts ${wayOf(marker, direction)} for everyone. Points that were typed stay as they are.`;
}

function wayOf({ part }: PartEditor, direction: Direction): string {
  return direction === "up" ? "up from 0" : `down from ${part.maxScore}`;
}
