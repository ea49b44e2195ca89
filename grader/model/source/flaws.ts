/** These are wrong wherever they stand, so they are worth naming even with no fix to prove it. */
const EVIDENT_FLAWS = [
  "assigns-in-condition",
  "compares-as-statement",
  "stray-semicolon",
  "returns-in-first-round",
  "drops-result",
  "shadows",
  "loops-over-indexes",
  "not-called",
  "not-awaited",
  "not-interpolated",
  "keeps-nothing",
  "always-true-assertion",
  "hides-built-in",
  "half-comparison",
  "chained-comparison",
  "lost-swap",
] as const;

/** What an edit says of the line that it mends. It only chooses the words. */
export type Flaw =
  | (typeof EVIDENT_FLAWS)[number]
  | "shadows-outer"
  | "no-self"
  | "prompt-printed"
  // An expression.
  | "wording"
  | "condition"
  | "value"
  | "operator"
  | "constant"
  | "wrong-name"
  | "hard-coded"
  | "quoted"
  | "not-a-member"
  | "not-initialiser"
  | "aliased"
  | "arguments"
  | "helper-unused"
  | "exits-to-print"
  // An order.
  | "swapped"
  | "exchanged"
  | "backwards"
  | "ungrouped"
  | "tested-too-soon"
  // A statement.
  | "statement"
  | "no-first-value"
  | "unset"
  | "changes-constant"
  | "not-printed"
  | "prints-for-return"
  | "result-unused"
  | "returns-too-soon"
  | "checks-once"
  | "unchained"
  | "chained"
  | "misplaced"
  | "unconditional"
  | "needless"
  // One that is missing.
  | "missing"
  | "no-special-case"
  | "no-else"
  | "no-return"
  | "no-step"
  | "not-reset"
  | "runs-on";

export function isEvident({ flaw }: { flaw: Flaw }): boolean {
  return (EVIDENT_FLAWS as readonly Flaw[]).includes(flaw);
}
