import { textFor } from "../../model/course/case.js";
import type { Dialect } from "../../model/dialect.js";
import type { SignatureFlaw, Violation } from "../../model/results/violation.js";
import { qualifiedName } from "../../model/source/call-graph.js";
import type { FunctionFact } from "../../model/source/outline.js";
import { atSubject, type CheckOf, type Scope } from "../rule.js";

export function signature(check: CheckOf<"signature">, scope: Scope): Violation[] {
  const { work, subject } = scope;
  if (!subject) return [];
  const { id, dialect } = work.language;
  const types = check.params.map((type) => textFor(type, "params", check, id));
  const returns = textFor(check.returns, "returns", check, id);
  const flaw = flawIn(subject, types, returns, dialect);
  if (!flaw) return [];
  const params = types.map((type, index) => ({ name: subject.params[index]?.name ?? "…", type }));
  const declaration = dialect.showSignature(
    qualifiedName(subject),
    params,
    returns,
    subject.at.file,
  );
  return atSubject(scope, { code: "wrong-signature", name: subject.name, flaw, declaration });
}

function flawIn(
  actual: FunctionFact,
  types: string[],
  returns: string,
  dialect: Dialect,
): SignatureFlaw | undefined {
  if (actual.params.length !== types.length)
    return { kind: "count", wanted: types.length, found: actual.params.length };
  const slots = [
    ...actual.params.map(({ name, type }, index) => ({
      param: name,
      type,
      wanted: types[index] ?? "",
    })),
    { param: undefined, type: actual.returns, wanted: returns },
  ];
  const wrong = slots.find(
    ({ type, wanted }) => !type?.some((stated) => dialect.isType(stated, wanted)),
  );
  return (
    wrong && {
      kind: "type",
      param: wrong.param,
      wanted: dialect.showType(wrong.wanted),
      found: wrong.type?.[0],
    }
  );
}
