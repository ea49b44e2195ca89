import type { ComponentChildren, JSX } from "preact";

interface Props<Id extends string> {
  label: string;
  tabs: { id: Id; content: ComponentChildren }[];
  chosen: Id;
  /** The id of the element that shows the chosen one. */
  controls: string;
  onChoose(id: Id): void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** One stop for Tab, with the arrow keys moving within it. */
export function Tabs<Id extends string>(props: Props<Id>): JSX.Element {
  const { label, tabs, chosen, controls, onChoose } = props;
  const onKeyDown = ({ key, currentTarget }: KeyboardEvent): void => {
    const step = STEPS[key];
    if (!step) return;
    const index = (tabs.findIndex(({ id }) => id === chosen) + step + tabs.length) % tabs.length;
    const next = (currentTarget as Element).children[index] as HTMLElement;
    next.focus();
    next.click();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map(({ id, content }) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === chosen}
          aria-controls={controls}
          tabIndex={id === chosen ? 0 : -1}
          onClick={() => onChoose(id)}
        >
          {content}
        </button>
      ))}
    </div>
  );
}
