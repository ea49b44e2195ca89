import * as z from "zod";
import { unique } from "../../support/collections.js";
import { nearest, suggest } from "../../support/words.js";

interface ExplainedIssue {
  path: PropertyKey[];
  message: string;
  onKey?: boolean;
  /** For an unknown key: the one that was probably meant. */
  meant?: string;
}

type Issue = z.core.$ZodIssue;
type Container = Record<PropertyKey, unknown>;

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a map of keys and values",
  record: "a map of keys and values",
};

/** Puts the schema library's complaints in an instructor's words. */
export function explainIssues(
  issues: readonly Issue[],
  schema: z.ZodType,
  base: PropertyKey[] = [],
): ExplainedIssue[] {
  const misspelt = new Set(
    issues
      .filter(({ code }) => code === "unrecognized_keys")
      .map(({ path }) => path.map(String).join("/")),
  );
  // A misspelt key also leaves its right spelling missing, which is the same mistake.
  const followsMisspelling = (issue: Issue): boolean =>
    issue.input === undefined && misspelt.has(issue.path.slice(0, -1).map(String).join("/"));
  return issues
    .filter((issue) => issue.code === "unrecognized_keys" || !followsMisspelling(issue))
    .flatMap((issue) => explain(issue, schema, [...base, ...issue.path]));
}

/**
 * Mends or removes what an issue complains of, so that the rest of a file can still be checked. The
 * result is never graded with: a file that needed this has a problem to its name.
 */
export function salvage(data: unknown, { path, meant }: ExplainedIssue): void {
  const depth = path.findLastIndex((step) => typeof step === "string");
  const owner = path
    .slice(0, depth)
    .reduce((value, step) => (value as Container | undefined)?.[step], data);
  if (depth < 0 || typeof owner !== "object" || owner === null) return;
  const [container, key] = [owner as Container, path[depth] as string];
  if (key === "rule") {
    // A stand-in keeps the positions of the checks after it.
    for (const other of Object.keys(container)) delete container[other];
    Object.assign(container, { rule: "no-var", name: path.map(String).join("/") });
    return;
  }
  if (key === "in" || key === "out") {
    container[key] = String(container[key]);
    return;
  }
  if (meant !== undefined) container[meant] ??= container[key];
  delete container[key];
}

function explain(issue: Issue, schema: z.ZodType, path: PropertyKey[]): ExplainedIssue[] {
  const key = path.findLast((step) => typeof step === "string");
  const subject =
    key === undefined
      ? "The file"
      : typeof path.at(-1) === "number"
        ? `Each of "${key}"`
        : `"${key}"`;
  const say = (message: string): ExplainedIssue[] => [{ path, message }];

  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((unknown) => {
      const known = unique(keysAt(schema, path)).filter((candidate) => candidate !== unknown);
      const remedy = /[)(]/.test(unknown)
        ? "Between { and }, text that holds a comma must be in quotes."
        : suggest(unknown, known);
      const message = `Unknown key "${unknown}". ${remedy}`;
      return { path: [...path, unknown], onKey: true, meant: nearest(unknown, known), message };
    });
  }
  if (issue.input === undefined) {
    const [only, other] = issue.code === "invalid_value" ? issue.values : [];
    const remedy =
      only === undefined || other ? "" : ` Add "${String(path.at(-1))}: ${String(only)}".`;
    return say(`${subject} is missing.${remedy}`);
  }

  switch (issue.code) {
    case "invalid_type": {
      const quotable = issue.expected === "string" && typeof issue.input !== "object";
      return say(
        `${subject} must be ${TYPE_WORDS[issue.expected]}.${quotable ? " Put it in quotes." : ""}`,
      );
    }
    case "invalid_value":
      if (key === "version") return say(`${subject}: ${issue.message}.`);
      return say(
        `${subject} cannot be "${issue.input}". ${suggest(String(issue.input), issue.values.map(String))}`,
      );
    case "invalid_union":
      return explainUnion(issue, schema, path, subject);
    case "too_small":
      if (issue.origin !== "number") return say(`${subject} must not be empty.`);
      return say(
        `${subject} must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}.`,
      );
    case "too_big":
      return say(`${subject} must be at most ${issue.maximum}.`);
    default:
      return say(`${subject}: ${issue.message}.`);
  }
}

function explainUnion(
  issue: z.core.$ZodIssueInvalidUnion,
  schema: z.ZodType,
  path: PropertyKey[],
  subject: string,
): ExplainedIssue[] {
  if (issue.discriminator !== undefined) {
    const given = (issue.input as Record<string, unknown>)[issue.discriminator];
    const known = ("options" in issue && issue.options?.map(String)) || [];
    const message =
      given === undefined ? `${subject} is missing.` : `Unknown ${issue.discriminator} "${given}".`;
    return [{ path, message: `${message} ${suggest(String(given), known)}` }];
  }
  const wrongType = (issues: Issue[]): string[] =>
    issues.flatMap((inner) =>
      inner.code === "invalid_type" && inner.path.length === 0 ? inner.expected : [],
    );
  const intended = issue.errors.find((issues) => wrongType(issues).length === 0);
  if (intended) return explainIssues(intended, schema, path);
  const types = issue.errors.flatMap(wrongType).flatMap((type) => TYPE_WORDS[type] ?? []);
  // Such a list needs a tag, and a number is more likely meant as text.
  if (String(unique(types)) === "text,a list" && typeof issue.input !== "object")
    return [{ path, message: `${subject} must be text. Put it in quotes.` }];
  return [{ path, message: `${subject} must be ${unique(types).join(", or ")}.` }];
}

function keysAt(schema: z.core.$ZodType, path: PropertyKey[]): string[] {
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => keysAt(option, path));
  const { def } = schema._zod;
  // Optional, nullable, or with a default.
  if ("innerType" in def) return keysAt(def.innerType as z.core.$ZodType, path);
  const [step, ...rest] = path;
  if (schema instanceof z.ZodArray && step !== undefined) return keysAt(schema.element, rest);
  if (!(schema instanceof z.ZodObject)) return [];
  if (step === undefined) return Object.keys(schema.shape);
  const member = schema.shape[String(step)];
  return member ? keysAt(member, rest) : [];
}
