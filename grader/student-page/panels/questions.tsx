/** What the page asks before it changes a student's files, and its help. */

import { Prose } from "../../report/html/text.js";
import { code, listOf } from "../../support/words.js";
import type { PageLanguage } from "../course.js";
import type { PageWork } from "../state/use-work.js";
import type { Question } from "./dialog.js";

export const CONTROL = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";

/** `paths` hold the student's own work, and `fate` completes the sentence that names them. */
export function askToReplace(
  label: string,
  paths: string[],
  fate: string,
  act: () => void,
  onDownload: () => void,
): Question {
  const body = (
    <p>
      <Prose text={`What you have written in ${listOf(paths.map(code))} ${fate}.`} />
    </p>
  );
  return { title: `${label}?`, body, confirm: { label, act }, onDownload };
}

export function askForName(
  { files, change }: PageWork,
  { helpers, extensions: [extension] }: PageLanguage,
  onMade: (path: string) => void,
): Question {
  const act = (answers: FormData): void => {
    const name = String(answers.get("name"));
    const wanted = name.includes(".") ? name : name + extension;
    // Windows would take two names that differ in case for one.
    const taken = Object.keys({ ...files, ...helpers }).find(
      (path) => path.toLowerCase() === wanted.toLowerCase(),
    );
    if (!taken) change({ [wanted]: "" });
    onMade(taken ?? wanted);
  };
  const body = (
    <label class="field">
      Its name, of letters, digits and underscores
      <input
        name="name"
        required
        pattern="\w[\w\-]*(\.\w+)?"
        maxLength={60}
        placeholder={`tools${extension}`}
      />
    </label>
  );
  return { title: "New file", body, confirm: { label: "Make it", act } };
}

export function help(onLicences: () => void, onDownloadAll: () => void): Question {
  const keys = [
    [`${CONTROL}+Enter`, "Check"],
    [`${CONTROL}+Shift+Enter`, "Run"],
    ["Esc, then Tab", "Leave the editor"],
    [`${CONTROL}+F`, "Find in the editor"],
    [`${CONTROL}+Z`, "Undo"],
  ];
  const body = (
    <>
      <p>
        This page runs your instructor's checks on your own computer. Nothing that you write leaves
        it, so to hand in, use <b>Download</b>. Your grade comes from your instructor's run.
      </p>
      <p>
        Your work is kept in this browser as you type. A private window forgets it, and so does
        clearing the browser's data.
      </p>
      <p>
        <b>Is your work missing?</b> Firefox keeps it for one file. Save a newer page over the older
        one. Or open the older one, download your work, and drop it here.
      </p>
      <p>
        <b>With your own editor</b>, drop your files on this page to check them.{" "}
        <button type="button" class="link" onClick={onDownloadAll}>
          Download your work with the provided files
        </button>{" "}
        to begin.
      </p>
      <table>
        <tbody>
          {keys.map(([key, does]) => (
            <tr key={key}>
              <th scope="row">
                <kbd>{key}</kbd>
              </th>
              <td>{does}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        <button type="button" class="link" onClick={onLicences}>
          Download the licences of this page's software
        </button>
      </p>
    </>
  );
  return { title: "Help", body };
}
