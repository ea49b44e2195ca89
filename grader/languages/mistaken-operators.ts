import { unique } from "../support/collections.js";

/** For each operator that the languages share, those that it may have been mistaken for, the likeliest first. */
export function mistakenOperators(comparisons: string[]): Record<string, string[]> {
  const nearest: Record<string, string> = { "<": "<=", "<=": "<", ">": ">=", ">=": ">" };
  const othersOf = (operator: string): string[] =>
    unique([nearest[operator] ?? operator, ...comparisons]).filter((each) => each !== operator);
  return {
    ...Object.fromEntries(comparisons.map((operator) => [operator, othersOf(operator)])),
    "+": ["-", "*"],
    "-": ["+"],
    "*": ["+", "/", "**"],
    "^": ["**"],
    "=": ["+=", "-=", "*="],
    "+=": ["=", "-=", "*="],
    "-=": ["+=", "="],
    "*=": ["+=", "="],
  };
}
