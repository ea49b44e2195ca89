/** Turns a test's plan into the steps of a case. */

import { ANY_OUTPUT, bareStep, type Step } from "../../../model/course/case.js";
import type { Code, Expectation, TestStatement } from "../../../model/source/written-tests.js";
import { ANYTHING, type Expected, type Literal } from "../../../model/values/expected.js";
import { isNumeric, mapMembers, membersOf, type Value } from "../../../model/values/value.js";
import { unique } from "../../../support/collections.js";
import { codesIn, NotPlain, neededOf, type TestPlan } from "./plan.js";

/** What the language itself makes of a constant. */
export type Evaluate = (constant: Code) => Value | undefined;

/** All that `stepsOf` may ask for. */
export function constantsOf(plan: TestPlan): Code[] {
  return inlined(plan).flatMap((statement) => {
    if (statement.kind === "code") return [];
    const args = plan.plainCall(statement.subject)?.args.map((node) => ({ node })) ?? [];
    return [...args, ...codesIn(statement).slice(1)];
  });
}

/** Calls where it only calls functions with constants, and else its own code, statement by statement. */
export function stepsOf(plan: TestPlan, evaluated: Evaluate): Step[] {
  const statements = inlined(plan);
  const acting = statements.filter((each) => !plan.isFixed(each));
  const calls = acting.flatMap((statement) => {
    const call = statement.kind === "expectation" ? plan.plainCall(statement.subject) : undefined;
    const args = call?.args.flatMap((node) => exactly(evaluated({ node }), false) ?? []);
    if (statement.kind === "code" || !call || !args || args.length < call.args.length) return [];
    const step = bareStep({ kind: "call", name: call.name, args, labels: [] });
    return { ...step, after: args.map(() => ANYTHING), ...expectedBy(statement, evaluated) };
  });
  // A call gets a fresh and ordinary copy of each argument.
  const subjects = acting.map((each) => codesIn(each)[0] ?? {});
  const names = subjects.flatMap((subject) => unique(plan.names.usedBy(subject)));
  const isShared = statements.some(
    (each) =>
      each.kind === "code" &&
      plan.isFixed(each) &&
      each.value?.kind !== "string" &&
      each.value?.kind !== "number" &&
      each.declares.some((name) => names.indexOf(name) !== names.lastIndexOf(name)),
  );
  const isFrozen = subjects.some((subject) =>
    /Object\.(freeze|seal)/.test(plan.standalone(subject, "")),
  );
  if (calls.length === acting.length && !isShared && !isFrozen) return calls;

  // A constant that only says what is expected is no step.
  const run = acting.map(
    (each): TestStatement => ({ kind: "code", code: codesIn(each)[0] ?? {}, declares: [] }),
  );
  const kept = neededOf(
    statements.filter((each) => plan.isFixed(each)),
    run,
    plan.names,
  );
  return statements
    .filter((each) => acting.includes(each) || kept.includes(each))
    .map((statement) => ({
      ...bareStep({
        kind: "run",
        source: plan.sourceOf(codesIn(statement)[0] ?? {}).replace(/;$/, ""),
      }),
      transcript: ANY_OUTPUT,
      ...(statement.kind === "expectation" && expectedBy(statement, evaluated)),
    }));
}

/** `actual = f(1)` goes into the check that follows it, where nothing else uses that name. */
function inlined(plan: TestPlan): TestStatement[] {
  const statements = [...plan.statements];
  const uses = statements.flatMap(codesIn).flatMap((part) => plan.names.usedBy(part));
  for (const statement of plan.statements) {
    if (statement.kind !== "code" || !statement.value || plan.isFixed(statement)) continue;
    const [name] = statement.declares;
    const next = statements
      .slice(statements.indexOf(statement) + 1)
      .find((each) => !plan.isFixed(each));
    if (next?.kind !== "expectation" || uses.filter((each) => each === name).length > 2) continue;
    const { node, before, after } = next.subject;
    const isThunk =
      node !== undefined && node.start >= statement.value.start && node.end <= statement.value.end;
    if (!isThunk && (node?.text !== name || before || after)) continue;
    statements[statements.indexOf(next)] = isThunk
      ? next
      : { ...next, subject: { node: statement.value } };
    statements.splice(statements.indexOf(statement), 1);
  }
  return statements;
}

/** A test does not mind what is printed. */
function expectedBy(
  { returns, within, throws, message, isIdentity }: Expectation,
  evaluated: Evaluate,
): Partial<Step> {
  const value = returns && exactly(evaluated(returns), true);
  const margin = within && evaluated(within);
  const text = message && evaluated(message.code);
  if (
    (returns && !value) ||
    (within && !(margin && isNumeric(margin))) ||
    (message && text?.kind !== "string")
  )
    throw new NotPlain("expects a value that a fixture cannot state");
  if (isIdentity && value && ("items" in value || "entries" in value))
    throw new NotPlain("expects the very same object");
  return {
    transcript: ANY_OUTPUT,
    returns: value,
    within: margin && isNumeric(margin) ? Number(margin.text) : undefined,
    throws:
      throws === undefined
        ? undefined
        : {
            name: throws,
            message: text?.kind === "string" ? messageFor(text.text, message?.is) : undefined,
          },
  };
}

function messageFor(text: string, is: "whole" | "part" | "pattern" | undefined): Expected {
  if (is === "whole") return { kind: "string", text };
  const [, flags = "", pattern] = /^(\(\?[ims]+\))?(.*)$/s.exec(text) ?? [];
  const source =
    is === "part"
      ? `[^]*${text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}[^]*`
      : `${flags}[^]*(?:${pattern})[^]*`;
  return { kind: "regex", source };
}

/** With a tag wherever plain YAML would give or accept another type than the test does. */
function exactly(value: Value | undefined, isExpected: boolean): Literal | undefined {
  if (!value || value.kind === "opaque") return undefined;
  const members = new Map(
    membersOf<Value>(value).map((member) => [member, exactly(member, isExpected)]),
  );
  if ([...members.values()].includes(undefined)) return undefined;
  const shape = mapMembers(value, (member) => members.get(member) as Literal);
  if (shape.kind === "number")
    return { kind: Number.isSafeInteger(Number(shape.text)) ? "int" : "float", text: shape.text };
  if (shape.kind === "array") return { ...shape, kind: "list" };
  if (shape.kind === "object") return { ...shape, kind: "dict" };
  const isTagged =
    ["null", "undefined", "tuple", "set", "map", "date"].includes(shape.kind) ||
    (isExpected && shape.kind === "list");
  return isTagged ? { ...shape, exact: true } : shape;
}
