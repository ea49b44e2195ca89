/** Finds what was typed in a pasted run, by playing the reference along it. */

import { posix } from "node:path";
import { distance } from "fastest-levenshtein";
import { align } from "../../judge/dialogue/align.js";
import type { Assignment } from "../../model/course/assignment.js";
import { bareStep, type Case } from "../../model/course/case.js";
import type { Row } from "../../model/results/verdict.js";
import { type Line, NO_MORE_INPUT } from "../../model/running/dialogue.js";
import type { Observation } from "../../model/running/observation.js";
import { blankCase, canBeTyped, performOnce } from "../../pipeline/generating/perform.js";
import type { RunnableWork } from "../../run/prepare.js";
import type { Question } from "../../run/script.js";
import { unique } from "../../support/collections.js";
import { indentOf, type PastedRun, trimmed } from "./pasted-runs.js";

export interface ImportedRun {
  firstLine: number;
  /** The case as the handout has it. */
  handout: Case;
  seen: Observation;
  /** Ready to run this case. */
  reference: RunnableWork;
  /** Where the handout (expected) and the reference (actual) differ, by line of the pasted file. */
  disagreements: (Row & { line: number })[];
  /** What followed the run in the same block. */
  rest?: PastedRun;
}

/** Copying from a page loses and adds spaces, so the same paste can be read in several ways. */
interface PasteLayout {
  indent: number;
  /**
   * What to make of spaces at the end of a line: typed, padding, or an answer of one space that was
   * lost.
   */
  spaces: "kept" | "padding" | "lost";
}

/** How far from where it is due a prompt is looked for. */
const SEARCH_LINES = 12;

/** Tries the layouts in turn, and takes the one with which the reference agrees best. */
export async function importRun(
  reference: RunnableWork,
  run: PastedRun,
  settings: Partial<Case>,
): Promise<ImportedRun> {
  const indents = unique([
    indentOf(run.lines[0] ?? ""),
    run.commandIndent,
    Math.min(...run.lines.filter((line) => line.trim()).map(indentOf)),
    0,
  ]);
  const layouts = indents.flatMap((indent) =>
    (["kept", "padding", "lost"] as const).map((spaces) => ({ indent, spaces })),
  );
  let best: ImportedRun | undefined;
  for (const layout of layouts) {
    const attempt = await playAlong(reference, run, layout, settings);
    if (!best || attempt.disagreements.length < best.disagreements.length) best = attempt;
    if (best.disagreements.length === 0) break;
  }
  return best as ImportedRun;
}

async function playAlong(
  reference: RunnableWork,
  run: PastedRun,
  layout: PasteLayout,
  settings: Partial<Case>,
): Promise<ImportedRun> {
  const { assignment } = reference.work;
  const { file, argv = [] } = launchedBy(run.command, assignment) ?? {};
  const base = blankCase(assignment, [bareStep({ kind: "program", argv })], { file, ...settings });
  const lines: Line[] = run.lines.map((line) => ({
    text: line.slice(Math.min(layout.indent, indentOf(line))),
  }));
  let cursor = 0;

  const answer = ({ dialogue }: Question): string | undefined => {
    const printed = sinceLastInput(dialogue());
    const prompt = printed.at(-1)?.open ? (printed.pop()?.text ?? "") : "";
    const found = findPrompt(lines, cursor, cursor + printed.length, prompt);
    if (!found) return undefined;
    const written = (found.line.typed ?? "").replace(/^\^D\s*$/, NO_MORE_INPUT);
    const typed =
      layout.spaces === "padding"
        ? written.trimEnd()
        : written || (layout.spaces === "lost" ? " " : "");
    if (!canBeTyped(typed)) return undefined;
    lines[found.index] = { text: found.line.text, typed };
    cursor = found.index + 1;
    return typed;
  };
  const seen = await performOnce(reference, { testCase: base, answer, findsFiles: true });

  const actual = withoutBlankEdges(seen.steps[0].dialogue);
  const end = endOfRun(lines, cursor + sinceLastInput(actual).length, actual[0]);
  const transcript = withoutBlankEdges(lines.slice(0, end)).map((line) =>
    withSpacesOf(actual, line),
  );
  const { ignore } = assignment;
  const rows = align(transcript, actual, { ignore, wildcards: false, slips: false });
  const lineOf = (row: Row): number =>
    run.firstLine + rows.slice(0, rows.indexOf(row)).filter(({ expected }) => expected).length;
  return {
    firstLine: run.firstLine,
    handout: { ...base, steps: [{ ...base.steps[0], transcript }] },
    seen,
    reference,
    disagreements: rows
      .filter(({ match }) => match !== "same")
      .map((row) => ({ ...row, line: lineOf(row) })),
    rest: trimmed({ ...run, firstLine: run.firstLine + end, lines: run.lines.slice(end) }),
  };
}

/** `python3 puzzle.py --easy` names a file and its arguments. */
function launchedBy(
  command: string[],
  { files }: Assignment,
): { file: string; argv: string[] } | undefined {
  for (const [index, word] of command.entries()) {
    const segments = word.toLowerCase().split(/[./\\]/);
    const file = files.find(({ name, also }) =>
      [name, ...also].some((stem) => segments.includes(posix.basename(stem).toLowerCase())),
    );
    if (file)
      return { file: file.name, argv: command.slice(index + 1).filter((arg) => arg !== "--") };
  }
  return undefined;
}

function sinceLastInput<Kind extends Line>(dialogue: Kind[]): Kind[] {
  const start = dialogue.findLastIndex(({ typed }) => typed !== undefined) + 1;
  // A handout cannot show blank lines before the first output.
  const firstOutput = dialogue.findIndex(({ text }) => text !== "");
  return dialogue.slice(start > 0 ? start : Math.max(firstOutput, 0));
}

/** The line nearest to `due` that starts with the prompt, else one that nearly does. */
function findPrompt(
  lines: Line[],
  from: number,
  due: number,
  prompt: string,
): { index: number; line: Line } | undefined {
  const splits = lines
    .slice(from, due + SEARCH_LINES + 1)
    .map(({ text }, offset) => ({ index: from + offset, ...splitAfter(prompt, text) }));
  // The first such line: to pass one over would drop an answer.
  const close = prompt === "" ? undefined : splits.find(({ edits }) => edits <= prompt.length / 4);
  const atDue = splits.find(({ index }) => index === due);
  const found = atDue?.edits === 0 && (!close || close.edits > 0) ? atDue : close;
  if (found) return found;
  // A prompt that was reworded still ends as prompts do.
  const [, text, typed] = /^(.*[:?>] )(.*)$/.exec(lines[due]?.text ?? "") ?? [];
  return text === undefined ? undefined : { index: due, line: { text, typed } };
}

/** Cuts a line where its start is most like the prompt. */
function splitAfter(prompt: string, text: string): { line: Line; edits: number } {
  if (text === prompt.trimEnd()) return { line: { text: prompt, typed: "" }, edits: 0 };
  const cuts = Array.from({ length: Math.min(text.length, prompt.length * 2) + 1 }, (_, cut) => ({
    line: { text: text.slice(0, cut), typed: text.slice(cut) },
    edits: distance(prompt, text.slice(0, cut)),
  }));
  // Of equal cuts, one that follows a space is where typing would begin.
  const cost = ({ line, edits }: (typeof cuts)[number]): number =>
    edits - (line.text.endsWith(" ") ? 0.5 : 0);
  return cuts.reduce((best, cut) => (cost(cut) < cost(best) ? cut : best));
}

/** Lines that follow on without a break belong to the run, unless they start it afresh. */
function endOfRun(lines: Line[], due: number, opening: Line | undefined): number {
  const index = lines.findIndex(
    ({ text }, position) =>
      position >= due && (text.trim() === "" || text.trim() === opening?.text.trim()),
  );
  return index < 0 ? lines.length : index;
}

/** A page shows no spaces at the end of a line, so there the reference is believed. */
function withSpacesOf(actual: Line[], line: Line): Line {
  if (line.typed !== undefined) return line;
  const twin = actual.find(
    ({ text, typed }) => typed === undefined && text.trimEnd() === line.text.trimEnd(),
  );
  return { text: twin?.text ?? line.text.trimEnd() };
}

function withoutBlankEdges<Kind extends Line>(lines: Kind[]): Kind[] {
  const filled = ({ text, typed }: Line): boolean => text.trim() !== "" || typed !== undefined;
  return lines.slice(Math.max(lines.findIndex(filled), 0), lines.findLastIndex(filled) + 1);
}
