import type { JSX } from "preact";
import { Dialog } from "../controls.js";
import { KEYS } from "../keys.js";

const NAMES: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  PageUp: "PgUp",
  PageDown: "PgDn",
  " ": "Space",
};

export function HelpDialog({ close }: { close(): void }): JSX.Element {
  const shown = (keys: string[]): string[] =>
    keys.length > 2 ? [`${keys[0]}–${keys.at(-1)}`] : keys.map((key) => NAMES[key] ?? key);
  return (
    <Dialog title="Keys" press="?" size="wide" close={close}>
      <div class="help">
        {Object.entries(KEYS).map(([group, actions]) => (
          <section key={group}>
            <h3>{group}</h3>
            {Object.values(actions).map(({ keys, help }) => (
              <p key={help}>
                {help}
                <span>
                  {shown(keys).map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </span>
              </p>
            ))}
          </section>
        ))}
      </div>
      <p class="quiet">With a mouse: click a line or drag over several, and choose Comment.</p>
    </Dialog>
  );
}
