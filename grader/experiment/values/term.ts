import { CRASH, type Datum, type DatumType, typeOf } from "../../model/values/datum.js";
import { spell } from "../source/spelling.js";
import { apply, type Expression, type Usage } from "./expressions.js";

/** A small expression that could be written at some place. */
export interface Term {
  text: string;
  expression: Expression;
  /** One for each time that a traced case came by. */
  values: Datum[];
  type?: DatumType;
  /** How unlikely it is, in about bits. */
  cost: number;
  origin: "variable" | "constant" | "case" | "program" | "reference" | "operation";
  /** Some of it comes from the reference. */
  isBorrowed?: boolean;
}

/** An operation on other terms. Most are never tried, so the text is made only when it is asked for. */
export class Compound implements Term {
  readonly origin = "operation";
  readonly expression: Expression;
  readonly values: Datum[];
  readonly type?: DatumType;
  readonly isBorrowed: boolean;
  private spelt?: string;

  constructor(
    private readonly usage: Usage,
    private readonly operands: [Term] | [Term, Term],
    readonly cost: number,
  ) {
    const { operation, gives } = usage;
    const [first, second] = operands;
    this.expression = { operation, operands: operands.map(({ expression }) => expression) };
    this.values = first.values.map((value, at) =>
      apply(operation, second ? [value, second.values[at]] : [value]),
    );
    this.type = typeIn(this.values) ?? (gives === "any" ? undefined : (gives as DatumType));
    this.isBorrowed = operands.some(({ isBorrowed }) => isBorrowed);
  }

  get text(): string {
    this.spelt ??= spell(
      this.usage.spelling,
      this.operands.map(({ text }) => text),
    );
    return this.spelt;
  }
}

export function isConstant({ expression }: Term): boolean {
  return "constant" in expression;
}

/** A constant comes last, and a test for one case's own input is never a fix. */
export function isSensible({ name }: Usage, first: Term, second?: Term): boolean {
  if (isConstant(first) || first === second || first.type === "truth")
    return name === "not" && first.origin === "variable";
  if (!second || !isConstant(second)) return true;
  if (second.origin === "case") return /^(less|atMost|greater|atLeast)$/.test(name);
  return !isPointless(name, second.text);
}

/** Such as `* 1`, `- -1` or `in []`, which are roundabout ways to write something simpler. */
export function isPointless(operation: string, operand: string): boolean {
  if (/^(0|-1|""|\[\])$/.test(operand) && /^(add|subtract)$/.test(operation)) return true;
  if (/^(0|""|\[\]|{})$/.test(operand) && /^(from|upTo|.*[wW]ithin)$/.test(operation)) return true;
  return /^(-?1|0)$/.test(operand) && /^(multiply|divide.*|remainder|power)$/.test(operation);
}

export function alwaysCrashes(values: Datum[]): boolean {
  return values.length > 0 && values.every((value) => value === CRASH);
}

export function typeIn(values: Datum[]): DatumType | undefined {
  const telling = values.find((value) => value !== null && typeOf(value));
  return typeOf(telling ?? values.find((value) => value === null));
}
