/** The student's files and the provided ones, one at a time in the editor. */

import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { visible } from "../../support/characters.js";
import type { Files } from "../course.js";
import { Editor } from "../editor/editor.js";
import type { Checked } from "../workers/grader.js";
import { Tabs } from "./tabs.js";

interface Props {
  /** Tells this work from any other that the editor has shown. */
  name: string;
  files: Files;
  helpers: Files;
  open: { path: string; jump?: { line: number } };
  checked?: Checked;
  onOpen(path: string): void;
  /** Without it, the files can only be read. */
  onChange?(path: string, text: string): void;
  onFinding(index: number): void;
  /** Buttons beside the tabs, and words under the editor. */
  tools: ComponentChildren;
  status: ComponentChildren;
}

export function FilesPanel(props: Props): JSX.Element {
  const { name, files, helpers, open, checked, onOpen, onChange, onFinding, tools, status } = props;
  const { path } = open;
  const { grade, sources } = checked ?? {};
  const all = { ...files, ...helpers };
  const content = all[path];
  const isEditable = onChange && typeof content === "string" && !(path in helpers);
  const countIn = (file: string): number =>
    grade?.findings.filter((it) => it.file === file).length ?? 0;
  const marks = useMemo(
    () => ({
      checked: sources?.find((source) => source.path === path)?.text,
      list: (grade?.findings ?? [])
        .map((finding, index) => ({ finding, number: index + 1, open: () => onFinding(index) }))
        .filter(({ finding }) => finding.file === path && finding.line !== undefined),
    }),
    [grade, sources, path, onFinding],
  );
  const tabs = Object.keys(all).map((id) => ({
    id,
    content: (
      <>
        {visible(id)}
        {id in helpers && <span class="quiet"> provided</span>}
        {countIn(id) > 0 && Object.keys(files).length > 1 && <b class="badge">{countIn(id)}</b>}
      </>
    ),
  }));
  return (
    <section class="files" aria-label="Your code">
      <div class="bar">
        <Tabs label="Files" tabs={tabs} chosen={path} controls="file" onChoose={onOpen} />
        {tools}
      </div>
      <div id="file" role="tabpanel">
        <Editor
          document={JSON.stringify([name, path, isEditable])}
          path={path}
          text={typeof content === "object" ? "This file is not text." : (content ?? "")}
          onChange={isEditable ? (text) => onChange(path, text) : undefined}
          marks={marks}
          jump={open.jump}
        />
      </div>
      <p class="status quiet">
        <span>{path in helpers ? "This file is provided, so you can only read it." : status}</span>
        <span id="editor-keys">Esc, then Tab, leaves the editor</span>
      </p>
    </section>
  );
}
