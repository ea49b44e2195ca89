/** Reads a step's `transcript`: a text, a list of turns, or one tag for all of its output. */

import { isSeq } from "yaml";
import {
  type Ignorable,
  INTERRUPT,
  type Line,
  linesIn,
  NO_MORE_INPUT,
} from "../../../model/running/dialogue.js";
import type { Matcher } from "../../../model/values/expected.js";
import { textValue } from "../../../model/values/value.js";
import { checkTyped, parseTranscript } from "../../transcript.js";
import type { KeyPath, YamlFile } from "../../yaml/yaml-file.js";
import type { Turn } from "../fixture-schema.js";
import type { CaseKeys } from "./case-keys.js";
import { readPlainText, readText } from "./texts.js";

const ONE_KEY = "Each step has either out: or in:, or else eof: true or stop: true.";
const ALONE =
  "A matcher stands for all that is printed between two reads, so no other out: can be next to it. " +
  'For several texts, write !contains ["first", "second"].';

export function readTranscript(keys: CaseKeys, ignore: Ignorable[]): Line[] {
  const { file, data } = keys;
  const [path, node] = [keys.pathOf("transcript"), keys.nodeOf("transcript")];
  if (node?.tag?.match(/^!\w/)) {
    const out = readText(file, node, data.describe);
    return typeof out === "string" ? linesIn(out) : [{ text: "", matcher: out }];
  }
  if (isSeq(node)) {
    const turns = data.transcript as Turn[];
    if (turns.every((turn) => typeof turn === "object" && !Array.isArray(turn)))
      return readTurns(file, path, turns, data.describe, ignore);
    file.report([...path, 0], ONE_KEY);
    return [];
  }
  return parseTranscript(String(data.transcript ?? ""), (line, column, message) =>
    file.reportInText(path, line, column, message),
  );
}

function readTurns(
  file: YamlFile,
  path: KeyPath,
  turns: Turn[],
  usualWords: string | undefined,
  ignore: Ignorable[],
): Line[] {
  const lines: Line[] = [];
  let [printed, isFromFile]: [string | Matcher, boolean] = ["", false];
  const close = (typed?: string): void => {
    // Under `prompts`, plain text before a read is not compared, and a `!file` is there to be.
    if (
      typeof printed === "string" &&
      isFromFile &&
      typed !== undefined &&
      ignore.includes("prompts")
    )
      printed = { kind: "oneOf", items: [textValue(printed)] };
    const own: Line[] =
      typeof printed === "string" ? linesIn(printed) : [{ text: "", matcher: printed, open: true }];
    const last = own.at(-1)?.open ? own.pop() : undefined;
    for (const line of own) lines.push(line);
    if (last?.matcher)
      lines.push({ text: "", matcher: last.matcher, ...(typed !== undefined && { typed }) });
    else if (typed !== undefined) lines.push({ text: last?.text ?? "", typed });
    else if (last) lines.push(last);
    [printed, isFromFile] = ["", false];
  };

  for (const [index, { describe = usualWords, ...turn }] of turns.entries()) {
    const at = [...path, index];
    if (Object.keys(turn).length !== 1) file.report(at, ONE_KEY);
    if (turn.out !== undefined) {
      const node = file.nodeAt([...at, "out"]);
      const out = readText(file, node, describe);
      isFromFile ||= node?.tag === "!file";
      if (typeof out === "string" && typeof printed === "string") printed += out;
      else if (printed === "") printed = out;
      else file.report(at, ALONE);
    }
    for (const typed of typedAt(file, at, turn)) {
      checkTyped(typed, (message) => file.report(at, message));
      close(typed);
    }
  }
  close();
  return lines;
}

/** A `!file` is typed line by line. */
function typedAt(file: YamlFile, path: KeyPath, turn: Turn): string[] {
  if (turn.eof || turn.stop) return [turn.eof ? NO_MORE_INPUT : INTERRUPT];
  const node = file.nodeAt([...path, "in"]);
  if (!node) return [];
  const text = readPlainText(file, node);
  return node.tag === "!file" ? linesIn(text).map((line) => line.text) : [text];
}
