import type { JSX } from "preact";
import { formatPlace, type Place } from "../../model/source/place.js";
import { visible } from "../../support/characters.js";

const PREFIX = "line:";

/** For a link that the page follows into the editor. */
export function idOfLine({ file, line }: Place): string {
  return `${PREFIX}${line}:${encodeURIComponent(file)}`;
}

/** The line that a click was on a link to, if it was. */
export function lineClicked({ target }: MouseEvent): Place | undefined {
  const address = (target as Element).closest(`a[href^="#${PREFIX}"]`)?.getAttribute("href");
  const [, line, file] = address?.split(":") ?? [];
  return file === undefined ? undefined : { file: decodeURIComponent(file), line: Number(line) };
}

export function LineLink({ at }: { at?: Place }): JSX.Element | null {
  return at ? (
    <a href={`#${idOfLine(at)}`}>{visible(formatPlace({ file: at.file, line: at.line }))}</a>
  ) : null;
}
