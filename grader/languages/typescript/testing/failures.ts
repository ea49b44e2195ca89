/** Describes why a test failed, from whatever its framework caught. */

import { inspect, stripVTControlCharacters } from "node:util";
import type { Thrown } from "../../../model/running/observation.js";
import type { TestFailure } from "../../../model/running/tests.js";
import type { Place } from "../../../model/source/place.js";
import { HOOKS } from "../code.js";
import { job } from "./reporting.js";

/** Any framework's error. It may come from another realm, or be a copy of one. */
interface Caught {
  name?: string;
  message?: string;
  stack?: string;
  code?: string;
  expected?: unknown;
  actual?: unknown;
  operator?: string;
  generatedMessage?: boolean;
  matcherResult?: { name?: string; pass?: boolean; expected?: unknown; actual?: unknown };
}

const FRAME = /^\s+at (?:.* \()?(?:file:\/\/)?(.+?):(\d+)(?::\d+)?\)?$/gm;
/** How each way of compiling an import spells the module that a name comes from. */
const MODULE = /(?:\(0 ?, )?(?<![\w$.])(?:_[a-z]\w*|__vi\w+)\.([\w$]+)\)?/g;

export function describeFailure(
  caught: unknown,
  values = comparedValues(Object(caught)),
): TestFailure {
  if (typeof caught !== "object" || caught === null || !("message" in caught))
    return { error: { name: "", classes: [], message: shown(caught), nature: "stray" }, stack: [] };
  const { name = "Error", stack = "", code, matcherResult, generatedMessage } = caught as Caught;
  const whole = String(caught.message);
  const text = stripVTControlCharacters(whole)
    .replace(/^\s+at .*\n?/gm, "")
    .replaceAll(`${HOOKS}.imported.`, "_module.");
  const isAssertion = !!matcherResult || name === "AssertionError" || text.startsWith("expect(");
  const message = (isAssertion ? text.replace(/^expect\(.*\n+/, "") : text.replace(MODULE, "$1"))
    .trim()
    .slice(0, 1000);
  const nature: Thrown["nature"] = isAssertion
    ? "assertion"
    : message.includes("call stack")
      ? "overflow"
      : name === "Error" && code === undefined
        ? "deliberate"
        : "stray";
  const unknownName = /^([\w$]+) is not (?:a function|a constructor|defined)$/.exec(message)?.[1];
  const isClear = values !== undefined && values.expected !== values.actual;
  // Node adds its own account of the two values to the instructor's words.
  const ownWords = generatedMessage === false ? message.replace(/\n(\n|\+ actual).*/s, "") : "";
  const error = {
    name,
    classes: [name],
    message: isClear ? ownWords : message,
    nature,
    unknownName,
  };
  // A message may quote the stack of another error.
  const places = placesIn(stack.replace(whole, ""));
  return {
    error,
    stack: [...places.slice(0, 20), ...places.slice(20).slice(-2)],
    values: isClear ? values : undefined,
  };
}

/** The frames that are in the working folder. */
function placesIn(stack: string): Place[] {
  return [...stack.matchAll(FRAME)]
    .map(([, path = "", line]) => ({ file: path.replace(`${job.root}/`, ""), line: Number(line) }))
    .filter(({ file }) => !/^(\/|node:|\.\.\/)|node_modules\/|^<| \(/.test(file));
}

export function linesOfTestsIn(stack = ""): number[] {
  return placesIn(stack).flatMap(({ file, line }) => (file === job.entry ? line : []));
}

function comparedValues({ matcherResult, operator, code, ...own }: Caught): TestFailure["values"] {
  const isEquality = matcherResult
    ? /^to(Be|Equal|StrictEqual)$/.test(matcherResult.name ?? "") && !matcherResult.pass
    : code === "ERR_ASSERTION" && /^(strictEqual|deepEqual|deepStrictEqual)$/.test(operator ?? "");
  const { expected, actual } = matcherResult ?? own;
  return isEquality ? { expected: shown(expected), actual: shown(actual) } : undefined;
}

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 2000));
  return inspect(value, { depth: 6, compact: true, breakLength: Number.POSITIVE_INFINITY }).slice(
    0,
    2000,
  );
}
