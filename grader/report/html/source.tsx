/** A file of the student's, highlighted, with notes under its lines. */

import type { ComponentChildren, JSX } from "preact";
import { useContext, useMemo } from "preact/hooks";
import type { SourceText } from "../../model/results/grade.js";
import { visible } from "../../support/characters.js";
import { highlight, type Span } from "./highlight.js";
import { AnonymiserContext } from "./text.js";

export interface LineDress {
  id?: string;
  classes?: (string | false)[];
  notes?: ComponentChildren;
}

interface Props {
  source: SourceText;
  language: string;
  dress(line: number): LineDress;
}

/** The language's own words, which are nobody's name. */
const RESERVED = ["keyword", "built_in", "literal"];

export function Source({ source: { path, text }, language, dress }: Props): JSX.Element {
  const anonymise = useContext(AnonymiserContext)?.writing;
  const lines = useMemo(
    () =>
      highlight(text, language).map((spans) => (
        <Code key="code" spans={spans} anonymise={anonymise} />
      )),
    [text, language, anonymise],
  );
  return (
    <section class="file">
      <h3>{visible(anonymise?.(path) ?? path)}</h3>
      <ol class="source">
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

interface CodeProps {
  spans: Span[];
  anonymise?(text: string): string;
}

function Code({ spans, anonymise }: CodeProps): JSX.Element {
  return (
    <code>
      {spans.map(({ text, kind = "" }, index) => {
        const own = anonymise && !RESERVED.includes(kind) ? anonymise(text) : text;
        const shown = visible(own.replaceAll("\t", "    "));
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
