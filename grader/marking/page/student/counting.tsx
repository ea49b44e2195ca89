/** Which way a part counts, and the button that turns it round for the whole class. */

import type { JSX } from "preact";
import type { Direction } from "../../../model/results/marking.js";
import type { PartEditor } from "../state/part-editor.js";
import { usePage } from "../state/use-marking.js";

export function Counting({ editor }: { editor: PartEditor }): JSX.Element {
  const setDirection = useSetDirection(editor);
  const { isDirectionDisputed, countsWrongWay } = editor;
  const [now, other]: [Direction, Direction] = editor.start === 0 ? ["up", "down"] : ["down", "up"];
  const button = (direction: Direction): JSX.Element => (
    <button type="button" onClick={() => setDirection(direction)}>
      Count {wayOf(editor, direction)}
    </button>
  );
  return (
    <p class={isDirectionDisputed || countsWrongWay ? "counting settle" : "counting quiet"}>
      <span>
        {isDirectionDisputed
          ? "This part has been counted both ways. Choose one for everyone."
          : `Counts ${wayOf(editor, now)}${countsWrongWay ? `, but no item ${now === "up" ? "gives points" : "takes points off"}` : ""}.`}
      </span>
      {isDirectionDisputed && button(now)}
      {button(other)}
    </p>
  );
}

export function useSetDirection(editor: PartEditor): (direction: Direction) => void {
  const { record, say } = usePage();
  return (direction) => {
    record(editor.count(direction));
    say(
      `This part now counts ${wayOf(editor, direction)} for everyone. Points that were typed stay as they are.`,
    );
  };
}

function wayOf({ part }: PartEditor, direction: Direction): string {
  return direction === "up" ? "up from 0" : `down from ${part.maxScore}`;
}
