/** Reads one step: a whole case of the one-step form, or an item of `steps`. */

import { isMap, isSeq, Scalar } from "yaml";
import type { Action, ByLanguage, Step } from "../../model/course/case.js";
import { ANYTHING, type Expected } from "../../model/values/expected.js";
import { suggest } from "../../support/words.js";
import { parseTranscript } from "../transcript.js";
import type { KeyPath, YamlFile, YamlNode } from "../yaml/yaml-file.js";
import { readWrites } from "./case-files.js";
import type { CaseData } from "./fixture-schema.js";
import { readExpected, readLiteral } from "./values.js";

const KINDS_OF_ERROR = ["any", "assertion"];

/** `written` holds the defaults too. Values are read from the step's own YAML at `path`. */
export function readStep(file: YamlFile, path: KeyPath, written: CaseData): Step {
  const nodeOf = (key: string): YamlNode | undefined => file.nodeAt([...path, key]);
  const expected = (key: "returns" | "message"): Expected | undefined =>
    written[key] === undefined ? undefined : readExpected(file, nodeOf(key));
  checkCombination(file, path, written);
  const action = actionOf(file, path, written);
  const { throws, within, exit } = written;
  return {
    action,
    ...readTranscript(file, [...path, "transcript"], written.transcript),
    returns: expected("returns"),
    within,
    throws:
      throws === undefined
        ? undefined
        : {
            name: byLanguage(throws, (name) => errorName(file, [...path, "throws"], name)),
            message: expected("message"),
          },
    after: action.kind === "call" ? argumentsAfter(file, [...path, "after"], action) : [],
    exit,
    writes: readWrites(file, [...path, "writes"]),
  };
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

function checkCombination(file: YamlFile, path: KeyPath, written: CaseData): void {
  const refuse = (keys: (keyof CaseData)[], reason: string): void => {
    for (const key of keys)
      if (written[key] !== undefined) file.reportKey([...path, key], `"${key}" ${reason}.`);
  };
  const { call, run, throws } = written;
  if (call === undefined) refuse(["args", "after"], 'needs a "call"');
  else
    refuse(written.import ? ["argv", "import", "run"] : ["argv", "run"], 'cannot go with a "call"');
  if (run !== undefined) refuse(["argv", "import"], 'cannot go with "run"');
  if (call === undefined && run === undefined) {
    refuse(["returns"], 'needs a "call" or a "run"');
    if (written.import) refuse(["argv", "exit", "throws"], 'cannot go with "import"');
  }
  if (throws === undefined) refuse(["message"], 'needs "throws"');
  else refuse(["returns", "after", "exit"], 'cannot go with "throws"');
  if (written.exit !== undefined) refuse(["returns", "after"], 'cannot go with "exit"');
}

function actionOf(file: YamlFile, path: KeyPath, written: CaseData): Action {
  const { call, run } = written;
  if (run !== undefined) return { kind: "run", source: byLanguage(run) };
  if (call === undefined)
    return written.import ? { kind: "import" } : { kind: "program", argv: written.argv ?? [] };
  const args = membersAt(file, [...path, "args"]).map(([, node]) => readLiteral(file, node));
  return { kind: "call", name: call, args, labels: file.keysAt([...path, "args"]) };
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
  file: YamlFile,
  path: KeyPath,
  { args, labels }: Extract<Action, { kind: "call" }>,
): Expected[] {
  if (file.nodeAt(path)?.tag === "!any") return args.map(() => ANYTHING);
  const after: Expected[] = [...args];
  const positions = args.map((_, index) => String(index + 1));
  for (const [label, node] of membersAt(file, path)) {
    const index = (labels.includes(label) ? labels : positions).indexOf(label);
    const known = labels.length > 0 ? labels : positions;
    if (index >= 0) after[index] = readExpected(file, node);
    else
      file.reportKey([...path, label], `There is no argument "${label}". ${suggest(label, known)}`);
  }
  return after;
}

function readTranscript(
  file: YamlFile,
  path: KeyPath,
  written: CaseData["transcript"] = "",
): Pick<Step, "transcript" | "anyOutput"> {
  const { tag } = file.nodeAt(path) ?? {};
  if (tag === "!any") return { transcript: [], anyOutput: true };
  if (tag?.match(/^!\w/))
    file.report(
      path,
      `A transcript cannot be ${tag}. For text that varies, use "wildcards: true".`,
    );
  const transcript = parseTranscript(written, (index, column, message) => {
    if (typeof written === "string") file.reportInText(path, index, column, message);
    else file.report([...path, index], message);
  });
  return { transcript };
}
