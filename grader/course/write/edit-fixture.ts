/**
 * Changes a fixture by splicing its text, so that the author's comments and layout stay exactly as
 * they are.
 */

import { isDeepStrictEqual } from "node:util";
import { type Document, isMap, isNode, isScalar, isSeq, type Pair, type YAMLMap } from "yaml";
import { UserError } from "../../model/errors.js";
import { attempt } from "../../support/attempt.js";
import { displayPath } from "../../support/system/files.js";
import { blockValue, type Fields, flowValue, indentRest, listItem } from "../yaml/text.js";
import { pairOf, YamlFile } from "../yaml/yaml-file.js";

type Data = { cases?: Fields[] | null };

export function withCaseAdded(file: YamlFile, fields: Fields): YamlFile {
  const { text, document } = file;
  const data = document.toJS() as Data;
  const wanted = { ...data, cases: [...(data.cases ?? []), dataOf(fields)] };
  const list = document.get("cases", true);
  const [start, end] = rangeOf(list);

  if (!isSeq(list) || list.items.length === 0) {
    const colon = text.lastIndexOf(":", start) + 1;
    const lineEnd = endOfLine(text, Math.max(colon, isSeq(list) ? end : 0));
    const rest = text.slice(isSeq(list) ? end : colon, lineEnd).trimEnd();
    return checked(file, wanted, [
      splice(text, colon, lineEnd, `${rest}\n  ${indentRest(listItem(fields), 2)}`),
    ]);
  }
  const [, lastEnd] = rangeOf(list.items.at(-1));
  if (list.flow)
    return checked(file, wanted, [splice(text, lastEnd, lastEnd, `, ${flowValue(fields)}`)]);

  const margin = columnOf(text, start);
  const at = endOfLine(text, lastEnd - 1);
  const item = `${text[at - 1] === "\n" ? "" : "\n"}${" ".repeat(margin)}${indentRest(listItem(fields), margin)}`;
  // A blank line reads better, unless the transcript above it would swallow it.
  return checked(file, wanted, [
    splice(text, at, at, text[at - 1] === "\n" ? `\n${item}` : item),
    splice(text, at, at, item),
  ]);
}

/** Sets one key of the case or the step at `path`, or with no value removes it. */
export function withKeySet(
  file: YamlFile,
  path: (string | number)[],
  key: string,
  value: Fields[string],
): YamlFile {
  const wanted = plain(file.document.toJS());
  const owner = path.reduce((outer, step) => outer?.[step], wanted);
  if (!owner) return checked(file, wanted, []);
  if (value === undefined) delete owner[key];
  else Object.assign(owner, dataOf({ [key]: value }));
  const map = file.document.getIn(path, true);
  const candidates = isMap(map)
    ? [(map.flow ? setInFlow : setInBlock)(file.text, map, key, value)]
    : [];
  return checked(file, wanted, candidates);
}

function setInBlock(text: string, map: YAMLMap, key: string, value: Fields[string]): string {
  const margin = columnOf(text, rangeOf(map)[0]);
  const written =
    value === undefined ? undefined : `${key}:${indentRest(blockValue(key, value), margin)}`;
  const pair = pairOf(map, key);
  if (!pair) {
    if (written === undefined) return text;
    const at = endOfLine(text, spanOf(map.items.at(-1), text)[1] - 1);
    const lineBreak = text[at - 1] === "\n" ? "" : "\n";
    return splice(text, at, at, `${lineBreak}${" ".repeat(margin)}${written}\n`);
  }
  const [start, end] = spanOf(pair, text);
  if (written === undefined) {
    const next = map.items[map.items.indexOf(pair) + 1];
    const first = map.items[0] === pair;
    return first && next
      ? splice(text, start, spanOf(next, text)[0], "")
      : splice(text, start - margin, endOfLine(text, end - 1), "");
  }
  // A comment beside the old value stays on the key's line.
  const lineEnd = endOfLine(text, end - 1);
  const isBlock = isScalar(pair.value) && pair.value.type === "BLOCK_LITERAL";
  const comment = isBlock
    ? (/^[^\n#]*?( +#.*)/.exec(text.slice(start, end))?.[1] ?? "")
    : text.slice(end, lineEnd).trimEnd();
  return splice(
    text,
    start,
    lineEnd,
    `${written.replace(/\n|$/, (lineBreak) => comment + lineBreak)}\n`,
  );
}

function setInFlow(text: string, map: YAMLMap, key: string, value: Fields[string]): string {
  const written = value === undefined ? undefined : `${key}: ${flowValue(value)}`;
  const pair = pairOf(map, key);
  if (!pair) {
    if (written === undefined) return text;
    const at = map.items.length > 0 ? spanOf(map.items.at(-1), text)[1] : rangeOf(map)[0] + 1;
    return splice(text, at, at, map.items.length > 0 ? `, ${written}` : ` ${written} `);
  }
  const [start, end] = spanOf(pair, text);
  if (written !== undefined) return splice(text, start, end, written);
  const position = map.items.indexOf(pair);
  const [previous, next] = [map.items[position - 1], map.items[position + 1]];
  return splice(
    text,
    previous ? spanOf(previous, text)[1] : start,
    !previous && next ? spanOf(next, text)[0] : end,
    "",
  );
}

/**
 * The first new text that reads back as exactly the data intended. With none, nothing is changed.
 */
function checked(file: YamlFile, wanted: unknown, texts: string[]): YamlFile {
  const readsBack = ({ document }: YamlFile): boolean | undefined =>
    document.errors.length === 0 &&
    attempt(() => isDeepStrictEqual(plain(document.toJS()), plain(wanted)));
  const result = texts.map((text) => new YamlFile(file.path, text, file.course)).find(readsBack);
  if (result) return result;
  throw new UserError(
    `${displayPath(file.path)}: the change cannot be made safely here, perhaps because of an anchor. The file is as it was.`,
  );
}

/** What the fields are when they are read back by themselves. */
function dataOf(fields: Fields): Fields {
  return new YamlFile("", flowValue(fields)).document.toJS();
}

/** With no object that an alias shares. */
function plain(data: unknown): ReturnType<Document["toJS"]> {
  return JSON.parse(JSON.stringify(data));
}

function rangeOf(node: unknown): [number, number] {
  const [start = 0, end = 0] = (isNode(node) && node.range) || [];
  return [start, end];
}

/** From the key to the last character of its value. */
function spanOf(pair: Pair | undefined, text: string): [number, number] {
  const [start, keyEnd] = rangeOf(pair?.key);
  const end = Math.max(rangeOf(pair?.value)[1], keyEnd + 1);
  const keepsBlankLines = isScalar(pair?.value) && String(pair.value.value).endsWith("\n\n");
  return [start, keepsBlankLines ? end : start + text.slice(start, end).trimEnd().length];
}

function columnOf(text: string, offset: number): number {
  return offset - text.lastIndexOf("\n", offset - 1) - 1;
}

/** Just past the line break that ends the line of `offset`. */
function endOfLine(text: string, offset: number): number {
  return text.indexOf("\n", offset) + 1 || text.length;
}

function splice(text: string, start: number, end: number, insert: string): string {
  return text.slice(0, start) + insert + text.slice(end);
}
