/** These are wrong wherever they stand, so they are worth naming even with no fix to prove it. */
export const EVIDENT_FLAWS = [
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
] as const;

export type Flaw =
  | (typeof EVIDENT_FLAWS)[number]
  | "wording"
  | "condition"
  | "value"
  | "operator"
  | "constant"
  | "shadows-outer"
  | "wrong-name"
  | "hard-coded"
  | "swapped"
  | "not-a-member"
  | "not-initialiser"
  | "no-self"
  | "backwards"
  | "ungrouped"
  | "no-first-value"
  | "changes-constant"
  | "aliased"
  | "no-guard"
  | "no-return"
  | "no-step"
  | "not-reset"
  | "not-printed"
  | "prints-for-return"
  | "exits-to-print"
  | "prompt-printed"
  | "helper-unused"
  | "returns-too-soon"
  | "checks-once"
  | "unchained"
  | "runs-on"
  | "never-changes"
  | "quoted"
  | "joins-with-commas"
  | "exchanged"
  | "out-of-order"
  | "misplaced"
  | "needless"
  | "result-unused";
