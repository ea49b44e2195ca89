import { fromEvent } from "file-selector";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { plainTitle } from "../../report/html/text.js";
import { LANGUAGE_NAMES, type PageCourse } from "../course.js";
import type { ListedFile } from "../state/outside-files.js";
import type { Choice } from "../state/use-choice.js";
import type { Outside } from "../state/use-outside.js";
import { CONTROL } from "./questions.js";

interface Props {
  course: PageCourse;
  choice: Choice;
  outside: Outside;
  actions: Record<"run" | "check" | "download" | "startAgain" | "help", (() => void) | undefined>;
}

/** Chromium alone has it. */
const { showDirectoryPicker } = window as {
  showDirectoryPicker?(): Promise<FileSystemDirectoryHandle>;
};

export function Header({ course, choice, outside, actions }: Props): JSX.Element {
  const { assignment, language, choose } = choice;
  const picker = useRef<HTMLInputElement>(null);
  useDropping(outside.take);
  const onPicked = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(input.files ?? [])];
    if (files.length > 0) outside.take(files.map((file) => ({ path: file.name, file })));
    // So that the same file can be chosen again after a save.
    input.value = "";
  };
  return (
    <header>
      <Chooser
        label="Assignment"
        options={course.assignments.map(({ id, title }) => [id, plainTitle(title)])}
        value={assignment.id}
        onChoose={(id) => choose({ assignment: id })}
      />
      <Chooser
        label="Language"
        options={assignment.languages.map(({ id }) => [id, LANGUAGE_NAMES[id] ?? id])}
        value={language.id}
        onChoose={(id) => choose({ language: id })}
      />
      <span class="main-actions">
        <button type="button" title={`${CONTROL}+Shift+Enter`} onClick={actions.run}>
          <span aria-hidden="true">▶ </span>Run
        </button>
        <button type="button" class="primary" title={`${CONTROL}+Enter`} onClick={actions.check}>
          <span aria-hidden="true">✓ </span>Check
        </button>
      </span>
      <nav aria-label="Files">
        <button type="button" disabled={!actions.download} onClick={actions.download}>
          Download
        </button>
        <button type="button" onClick={() => picker.current?.click()}>
          Open files
        </button>
        <input ref={picker} type="file" multiple hidden onChange={onPicked} />
        {showDirectoryPicker && (
          <button
            type="button"
            onClick={() => showDirectoryPicker.call(window).then(outside.watch, () => {})}
          >
            Watch a folder
          </button>
        )}
        <button type="button" disabled={!actions.startAgain} onClick={actions.startAgain}>
          Start again
        </button>
        <button type="button" onClick={actions.help}>
          Help
        </button>
      </nav>
    </header>
  );
}

interface ChooserProps {
  label: string;
  options: [id: string, text: string][];
  value: string;
  onChoose(id: string): void;
}

function Chooser({ label, options, value, onChoose }: ChooserProps): JSX.Element {
  if (options.length === 1)
    return <span class={`chosen ${label.toLowerCase()}`}>{options[0]?.[1]}</span>;
  return (
    <select
      class={label.toLowerCase()}
      aria-label={label}
      value={value}
      onChange={({ currentTarget }) => onChoose(currentTarget.value)}
    >
      {options.map(([id, text]) => (
        <option key={id} value={id}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** Anywhere on the page, and ahead of the editor, which would paste a file's text in. */
function useDropping(take: (listed: ListedFile[]) => void): void {
  useEffect(() => {
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", event.type === "dragover");
      if (event.type !== "drop") return;
      void fromEvent(event).then((files) => {
        const dropped = files as (File & { path: string })[];
        take(dropped.map((file) => ({ path: file.path.replace(/^\.?\//, ""), file })));
      });
    };
    const events = ["dragover", "dragleave", "drop"] as const;
    for (const name of events) addEventListener(name, onDrag, true);
    return () => {
      for (const name of events) removeEventListener(name, onDrag, true);
    };
  }, [take]);
}
