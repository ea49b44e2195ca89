import MarkdownIt from "markdown-it";
import { h, type JSX } from "preact";
import { useMemo } from "preact/hooks";

/** With `html` off, markup in a handout stays text. */
const markdown = new MarkdownIt({ html: false });

markdown.renderer.rules.link_open = (tokens, index, options, _env, renderer) => {
  tokens[index]?.attrSet("target", "_blank");
  tokens[index]?.attrSet("rel", "noreferrer");
  return renderer.renderToken(tokens, index, options);
};

export function Handout({ text }: { text?: string }): JSX.Element {
  const html = useMemo(
    () => markdown.render(text ?? "This assignment's handout is not on this page."),
    [text],
  );
  return h("div", { class: "handout", dangerouslySetInnerHTML: { __html: html } });
}
