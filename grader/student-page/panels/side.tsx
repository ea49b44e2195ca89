import type { ComponentChildren, JSX } from "preact";
import type { Place } from "../../model/source/place.js";
import { lineClicked } from "./line-link.js";
import { Tabs } from "./tabs.js";

const TITLES = { handout: "Handout", run: "Run", check: "Check" };

export type Side = keyof typeof TITLES;

interface Props {
  chosen: Side;
  panels: Record<Side, ComponentChildren>;
  onChoose(side: Side): void;
  onLine(place: Place): void;
}

/** All three stay in the page, so that each keeps its place. */
export function SidePanel({ chosen, panels, onChoose, onLine }: Props): JSX.Element {
  const sides = Object.keys(TITLES) as Side[];
  const onClick = (event: MouseEvent): void => {
    const place = lineClicked(event);
    if (!place) return;
    event.preventDefault();
    onLine(place);
  };
  return (
    <section class="side" aria-label="Handout and results" onClickCapture={onClick}>
      <div class="bar">
        <Tabs
          label="Panels"
          tabs={sides.map((id) => ({ id, content: TITLES[id] }))}
          chosen={chosen}
          controls={`${chosen}-panel`}
          onChoose={onChoose}
        />
      </div>
      {sides.map((id) => (
        <div
          key={id}
          id={`${id}-panel`}
          class={id === chosen ? "panel" : "panel behind"}
          role="tabpanel"
          aria-label={TITLES[id]}
          tabIndex={id === chosen ? 0 : -1}
        >
          {panels[id]}
        </div>
      ))}
    </section>
  );
}
