/** CodeMirror, set up for a beginner. Its colours are the page's own, and so follow light and dark. */

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { findingMarks } from "./finding-marks.js";

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], class: "is-keyword" },
  { tag: [tags.string, tags.regexp, tags.escape], class: "is-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "is-number" },
  {
    tag: [tags.typeName, tags.className, tags.function(tags.definition(tags.variableName))],
    class: "is-title",
  },
  { tag: tags.comment, class: "is-comment" },
]);

export function extensionsFor(path: string, isReadOnly: boolean): Extension[] {
  const isPython = path.endsWith(".py");
  const isScript = /\.[cm]?[jt]s$/.test(path);
  return [
    lineNumbers(),
    highlightActiveLineGutter(),
    highlightActiveLine(),
    highlightSpecialChars(),
    history(),
    indentOnInput(),
    indentUnit.of(isPython ? "    " : "  "),
    bracketMatching(),
    closeBrackets(),
    syntaxHighlighting(COLOURS),
    isPython ? python() : isScript ? javascript({ typescript: path.endsWith("ts") }) : [],
    EditorView.lineWrapping,
    EditorState.readOnly.of(isReadOnly),
    EditorView.contentAttributes.of({ "aria-label": path, "aria-describedby": "editor-keys" }),
    keymap.of([
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...searchKeymap,
      ...historyKeymap,
      indentWithTab,
    ]),
    findingMarks,
  ];
}
