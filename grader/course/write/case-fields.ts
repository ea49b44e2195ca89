import type { Assignment } from "../../model/course/assignment.js";
import type { Action, Case, Step } from "../../model/course/case.js";
import { INTERRUPT, type Line, NO_MORE_INPUT } from "../../model/running/dialogue.js";
import {
  type Content,
  type Expected,
  isSameLiteral,
  type Matcher,
  partsOf,
} from "../../model/values/expected.js";
import { transcriptText } from "../transcript.js";
import { type Field, type Fields, keyText, Verbatim } from "../yaml/text.js";
import { valueText } from "./values.js";

type Call = Extract<Action, { kind: "call" }>;

/** A case as a fixture would state it, with every default left out. */
export function caseFields(testCase: Case, { files }: Assignment): Fields {
  const { name, file, steps, stubs, replace, given, weight, hint, hidden, slips, wildcards } =
    testCase;
  const [only] = steps.length === 1 ? steps : [];
  return {
    name,
    file: file === files[0]?.name ? undefined : file,
    ...(only && inputFields(only)),
    given: eachOf(given, contentField),
    stubs: eachOf(stubs, (results) => results.map(verbatim)),
    seed: testCase.seed,
    replace: eachOf(replace, (text) => text),
    ...(only ? expectationFields(only) : { steps: steps.map(stepFields) }),
    weight: weight === 1 ? undefined : weight,
    hint,
    hidden: hidden || undefined,
    slips: slips ? undefined : false,
    wildcards: wildcards || undefined,
    ignore: testCase.ignore,
  };
}

function stepFields(step: Step): Fields {
  return { ...inputFields(step), ...expectationFields(step) };
}

function inputFields({ action, stdin }: Step): Fields {
  return { ...actionFields(action), stdin };
}

export function expectationFields(step: Step): Fields {
  const { transcript, returns, within, throws, after, exit, writes } = step;
  const matchers = Object.values(writes).filter(
    (each) => typeof each === "object" && "kind" in each,
  );
  return {
    transcript: transcript.length > 0 ? transcriptField(transcript) : undefined,
    returns: returns && verbatim(returns),
    within,
    throws: typeof throws?.name === "string" ? new Verbatim(keyText(throws.name)) : throws?.name,
    message: throws?.message && verbatim(throws.message),
    after: eachOf(changedArguments(step), verbatim),
    exit,
    writes: eachOf(writes, contentField),
    describe: wordsFor([returns, throws?.message, ...after, ...matchers]),
  };
}

/** A text where that says the same, and else a list of turns. */
export function transcriptField(lines: Line[]): Field {
  const [{ matcher, typed } = { text: "" } as Line] = lines;
  if (matcher && typed === undefined && !wordsFor([matcher])) return verbatim(matcher);
  return transcriptText(lines) ?? lines.flatMap(turnsOf);
}

function turnsOf({ text, typed, open, matcher }: Line): Fields[] {
  const out = matcher ? verbatim(matcher) : open || typed !== undefined ? text : `${text}\n`;
  const printed = out === "" ? [] : [{ out, describe: wordsFor([matcher]) }];
  if (typed === undefined) return printed;
  const isKey = typed === NO_MORE_INPUT || typed === INTERRUPT;
  return [...printed, isKey ? { [typed === INTERRUPT ? "stop" : "eof"]: true } : { in: typed }];
}

/** The `describe` of the regular expressions among them. */
function wordsFor(values: (Expected | undefined)[]): string | undefined {
  const parts = values.flatMap((value) => (value ? partsOf(value) : []));
  return parts.find((part) => part.kind === "regex")?.describe;
}

function actionFields(action: Action): Fields {
  if (action.kind === "test") return {};
  if (action.kind === "import") return { import: true };
  if (action.kind === "run") return { run: action.source };
  if (action.kind === "program") return { argv: action.argv.length > 0 ? action.argv : undefined };
  const { name, labels } = action;
  const args = action.args.map(verbatim);
  const labelled = hasLabels(action)
    ? Object.fromEntries(labels.map((label, index) => [label, args[index]]))
    : args;
  return { call: name, args: args.length > 0 ? labelled : undefined };
}

/** An object would put labels that look like numbers first, and so change the arguments' order. */
function hasLabels({ labels }: Call): boolean {
  return labels.length > 0 && !labels.some((label) => /^\d+$/.test(label));
}

function changedArguments({ action, after }: Step): Record<string, Expected> {
  if (action.kind !== "call") return {};
  const label = (index: number): string =>
    (hasLabels(action) && action.labels[index]) || String(index + 1);
  return Object.fromEntries(
    after.flatMap((value, index) =>
      isSameLiteral(action.args[index], value) ? [] : [[label(index), value]],
    ),
  );
}

function contentField(content: Content | Matcher): Field {
  if (typeof content === "string") return content;
  return "base64" in content ? new Verbatim(`!base64 "${content.base64}"`) : verbatim(content);
}

function verbatim(value: Expected): Verbatim {
  return new Verbatim(valueText(value));
}

/** Nothing, where there are no members. */
function eachOf<Member>(
  members: Record<string, Member>,
  write: (member: Member) => Field,
): Fields | undefined {
  const entries = Object.entries(members).map(([key, member]) => [key, write(member)]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
