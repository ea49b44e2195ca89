import type { JSX } from "preact";
import { Prose } from "../../report/html/text.js";
import { visible } from "../../support/characters.js";
import type { Outside } from "../state/use-outside.js";

interface Props {
  isKept: boolean;
  outside: Outside;
  /** Puts the files from outside in the editor. There is none until they have been read. */
  onAdopt?(): void;
  onLeave(): void;
}

/** What stands across the page, under the header. */
export function Notices({ isKept, outside, onAdopt, onLeave }: Props): JSX.Element {
  const { handed, watched, problem } = outside;
  return (
    <div class="notices">
      {!isKept && (
        <p class="caveat" role="alert">
          This browser cannot keep your work. Download it before you close this page.
        </p>
      )}
      {problem && (
        <p class="caveat" role="alert">
          <span>
            <Prose text={problem} />
          </span>
          {!handed && (
            <button type="button" onClick={onLeave}>
              Close
            </button>
          )}
        </p>
      )}
      {handed && (
        <p class="from-outside">
          <span>
            {watched === undefined
              ? "These files are from your computer. Open or drop them again after each change."
              : `Each save in your folder “${visible(watched)}” is checked.`}
          </span>
          <button type="button" disabled={!onAdopt} onClick={onAdopt}>
            Edit them here
          </button>
          <button type="button" onClick={onLeave}>
            Back to my work on this page
          </button>
        </p>
      )}
    </div>
  );
}
