/** Reads one step: a whole case of the one-step form, or an item of `steps`. */

import { isMap, isSeq, Scalar } from "yaml";
import type { Action, ByLanguage, Step } from "../../../model/course/case.js";
import { type Ignorable, INTERRUPT, typedIn } from "../../../model/running/dialogue.js";
import { ANYTHING, type Expected } from "../../../model/values/expected.js";
import { suggest } from "../../../support/words.js";
import type { KeyPath, YamlFile, YamlNode } from "../../yaml/yaml-file.js";
import { readExpected, readLiteral } from "../values.js";
import type { CaseKeys } from "./case-keys.js";
import { asExpected, readPlainText, readText, readWrites } from "./texts.js";
import { readTranscript } from "./transcript.js";

const KINDS_OF_ERROR = ["any", "assertion"];

export function readStep(keys: CaseKeys, ignore: Ignorable[]): Step {
  const { file } = keys;
  const { throws, message, returns, within, exit, stdin, describe } = keys.data;
  keys.reportConflicts();
  const action = actionOf(keys);
  const step: Step = {
    action,
    transcript: readTranscript(keys, ignore),
    stdin: stdin === undefined ? undefined : readPlainText(file, keys.nodeOf("stdin")),
    returns:
      returns === undefined ? undefined : readExpected(file, keys.nodeOf("returns"), describe),
    within,
    throws:
      throws === undefined
        ? undefined
        : {
            name: byLanguage(throws, (name) => errorName(file, keys.pathOf("throws"), name)),
            message:
              message === undefined
                ? undefined
                : asExpected(readText(file, keys.nodeOf("message"), describe)),
          },
    after: action.kind === "call" ? argumentsAfter(keys, action) : [],
    exit,
    writes: readWrites(file, keys.membersOf("writes"), describe),
  };
  return checkedInput(keys, step);
}

/** A step that stops at a prompt has no ending, so a default for that gives way. */
function checkedInput(keys: CaseKeys, step: Step): Step {
  const { file, path } = keys;
  const { transcript, stdin } = step;
  if (stdin !== undefined && typedIn(transcript).length > 0)
    file.reportKey(
      keys.pathOf("stdin"),
      '"stdin" is all of the input, so the transcript cannot type any.',
    );
  const stop = transcript.findIndex(({ typed }) => typed === INTERRUPT);
  if (stop < 0) return step;
  if (stop < transcript.length - 1)
    file.report(
      keys.pathOf("transcript"),
      "The case ends where it stops, so nothing can follow that in the transcript.",
    );
  for (const key of ["returns", "throws", "exit", "after"])
    if (file.nodeAt([...path, key]))
      file.reportKey(
        [...path, key],
        `"${key}" cannot go with a stop, since the program does not get to its end.`,
      );
  return { ...step, returns: undefined, throws: undefined, exit: undefined };
}

/** A class is known by its own name, whatever module it comes from. */
function errorName(file: YamlFile, path: KeyPath, name: string): string {
  if (/^\p{Ll}\w*$/u.test(name) && !KINDS_OF_ERROR.includes(name))
    file.report(path, `"throws" cannot be "${name}". Name a class, or use any or assertion.`);
  return name.slice(name.indexOf(".") + 1);
}

/** JavaScript is graded as TypeScript is. */
export function byLanguage(written: ByLanguage, read = (text: string): string => text): ByLanguage {
  if (typeof written === "string") return read(written);
  const { javascript, ...others } = written;
  const texts = javascript === undefined ? others : { typescript: javascript, ...others };
  return Object.fromEntries(Object.entries(texts).map(([id, text]) => [id, read(text)]));
}

function actionOf(keys: CaseKeys): Action {
  const { file, data } = keys;
  const { call, run } = data;
  if (run !== undefined) return { kind: "run", source: byLanguage(run) };
  if (call === undefined)
    return data.import ? { kind: "import" } : { kind: "program", argv: data.argv ?? [] };
  const path = keys.pathOf("args");
  const args = membersAt(file, path).map(([, node]) => readLiteral(file, node));
  return { kind: "call", name: call, args, labels: file.keysAt(path) };
}

/** A map's values by their keys, or a list's by their positions from 1. */
function membersAt(file: YamlFile, path: KeyPath): [string, YamlNode | undefined][] {
  const node = file.nodeAt(path);
  if (isSeq(node)) return node.items.map((item, index) => [String(index + 1), file.resolve(item)]);
  if (isMap(node)) return node.items.map(({ key, value }) => [String(key), file.resolve(value)]);
  if (node?.tag === "!chars")
    return [...(node.source ?? "")].map((text, index) => [String(index + 1), new Scalar(text)]);
  if (node)
    file.report(path, `"${String(path.at(-1))}" must be a list, or a map of keys and values.`);
  return [];
}

function argumentsAfter(
  keys: CaseKeys,
  { args, labels }: Extract<Action, { kind: "call" }>,
): Expected[] {
  const [file, path] = [keys.file, keys.pathOf("after")];
  if (file.nodeAt(path)?.tag === "!any") return args.map(() => ANYTHING);
  const after: Expected[] = [...args];
  const positions = args.map((_, index) => String(index + 1));
  for (const [label, node] of membersAt(file, path)) {
    const index = (labels.includes(label) ? labels : positions).indexOf(label);
    const known = labels.length > 0 ? labels : positions;
    if (index >= 0) after[index] = readExpected(file, node, keys.data.describe);
    else
      file.reportKey([...path, label], `There is no argument "${label}". ${suggest(label, known)}`);
  }
  return after;
}
