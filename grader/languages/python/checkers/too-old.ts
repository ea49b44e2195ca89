/** Tells a student's mistake from code that a later Python would run. */

import type { Verdict } from "../../../model/results/verdict.js";
import { type Ending, endingsOf } from "../../../model/running/observation.js";
import { hasSyntaxError } from "../../../model/source/inspected.js";
import type { Outline, SourceFile } from "../../../model/source/outline.js";
import { formatPlace, type Place } from "../../../model/source/place.js";
import type { Interpreter } from "../interpreter.js";
import { newRuff } from "./ruff.js";

interface Need {
  at: Place;
  /** The minor version that brought it. */
  minor: number;
}

/**
 * Errors of an older Python that meets what a first course may use, by the release that added it.
 */
const ADDED_IN: [minor: number, error: RegExp][] = [
  [
    10,
    /^unsupported operand type\(s\) for \|: '(type|NoneType|types\.GenericAlias|ABCMeta)' and '(type|NoneType|types\.GenericAlias|ABCMeta)'/,
  ],
  [
    10,
    /^zip\(\) takes no keyword|no attribute '(bit_count|pairwise)'|^dataclass\(\) got .* '(slots|kw_only)'/,
  ],
  [10, /^cannot import name '(pairwise|TypeAlias|TypeGuard|ParamSpec)' from '(itertools|typing)'/],
  [
    11,
    /^cannot import name '(Self|Never|NotRequired|StrEnum|UTC|cbrt)' from '(typing|enum|datetime|math)'/,
  ],
  [
    11,
    /^module '(typing|enum|datetime|math)' has no attribute '(Self|StrEnum|UTC|cbrt)'|^No module named 'tomllib'/,
  ],
  [12, /^cannot import name '(batched|override|sumprod)' from '(itertools|typing|math)'/],
  [
    12,
    /^module '(itertools|math)' has no attribute '(batched|sumprod)'|^'int' object has no attribute 'is_integer'/,
  ],
];

/** An assignment that states its version has settled what students may use. */
export async function checkNotTooOld(
  [major, minor]: Interpreter["version"],
  outline: Outline,
  verdicts: Verdict[],
): Promise<void> {
  const failed = verdicts.filter(({ outcome }) => outcome !== "passed");
  const failures = failed.flatMap(({ observation }) => endingsOf(observation));
  const broken = outline.files.filter(({ path }) => hasSyntaxError({ outline }, path));
  const needs = [...(await newerSyntaxIn(broken, minor)), ...failures.flatMap(newerLibrary)];
  const [need] = needs.filter((each) => each.minor > minor).sort((a, b) => b.minor - a.minor);
  if (!need) return;
  throw new Error(
    `${formatPlace(need.at)} needs Python ${major}.${need.minor}, and this is Python ${major}.${minor}. ` +
      "Name a newer one with --python, or state the course's version with `python:` in assignment.yaml.",
  );
}

/** Only a file with no other syntax error counts. */
export async function newerSyntaxIn(files: SourceFile[], minor: number): Promise<Need[]> {
  if (files.length === 0) return [];
  const parser = await newRuff([], `py3${Math.min(minor, 14)}`);
  return files.flatMap(({ path, text }) => {
    const errors: { message: string; start_location: { row: number } }[] = parser.check(text);
    const needs = errors.map(({ message, start_location: { row } }) => ({
      at: { file: path, line: row },
      minor: Number(/added in Python 3\.(\d+)/.exec(message)?.[1] ?? 0),
    }));
    return needs.every((need) => need.minor > 0) ? needs : [];
  });
}

function newerLibrary(ending: Ending): Need[] {
  const needFor = (message = "", at?: Place): Need[] => {
    const [minor] = ADDED_IN.find(([, error]) => error.test(message)) ?? [];
    return minor !== undefined && at ? [{ at, minor }] : [];
  };
  if (ending.kind === "threw") return needFor(ending.error.message, ending.stack[0]);
  if (ending.kind !== "not-run" || ending.reason.kind !== "bad-import") return [];
  const { message, file, line = 1 } = ending.reason;
  return needFor(message, { file, line });
}
