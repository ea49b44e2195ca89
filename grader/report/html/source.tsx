/** A file of the student's, highlighted, with notes under its lines. */

import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { SourceText } from "../../model/results/grade.js";
import { visible } from "../../support/characters.js";
import { highlight, type Span } from "./highlight.js";

export interface LineDress {
  id?: string;
  classes?: (string | false)[];
  notes?: ComponentChildren;
}

interface Props {
  source: SourceText;
  language: string;
  dress(line: number): LineDress;
  /** Hides a name in the file's own name, its comments and its strings. */
  anonymise?(text: string): string;
  /** A click on a line: with Shift to `extend` a range, or `again` for a double one. */
  onPick?(line: number, how: { extend: boolean; again: boolean }): void;
}

export function Source({
  source: { path, text },
  language,
  dress,
  anonymise,
  onPick,
}: Props): JSX.Element {
  const lines = useMemo(
    () =>
      highlight(text, language).map((spans) => (
        <Code key="code" spans={spans} anonymise={anonymise} />
      )),
    [text, language, anonymise],
  );
  const onMouseUp = ({ target, shiftKey, detail }: MouseEvent): void => {
    const line = (target as Element).closest(".note, .editor, li")?.getAttribute("data-line");
    if (line) onPick?.(Number(line), { extend: shiftKey, again: detail === 2 });
  };
  return (
    <section class="file">
      <h3>{visible(anonymise?.(path) ?? path)}</h3>
      <ol class="source" onMouseUp={onMouseUp}>
        {lines.map((code, index) => {
          const { id, classes = [], notes } = dress(index + 1);
          return (
            <li
              key={index}
              id={id}
              class={classes.filter(Boolean).join(" ") || undefined}
              data-line={index + 1}
            >
              {code}
              {notes}
            </li>
          );
        })}
      </ol>
    </section>
  );
}

function Code({ spans, anonymise }: { spans: Span[] } & Pick<Props, "anonymise">): JSX.Element {
  return (
    <code>
      {spans.map(({ text, kind }, index) => {
        const isWriting = kind === "comment" || kind === "string";
        const shown = visible(
          (anonymise && isWriting ? anonymise(text) : text).replaceAll("\t", "    "),
        );
        return kind ? (
          <span key={index} class={`is-${kind}`}>
            {shown}
          </span>
        ) : (
          shown
        );
      })}
    </code>
  );
}
