/** The rules that each rule out a habit or two. */

import type { HabitRule, Violation } from "../../model/results/violation.js";
import type { Habit } from "../../model/source/outline.js";
import { asOneViolation, type Scope, within } from "../rule.js";

const HABITS: Record<HabitRule, Habit[]> = {
  "no-any": ["any", "suppression"],
  "no-var": ["var"],
  "strict-equality": ["loose-equality"],
};

export function habit(rule: HabitRule, scope: Scope): Violation[] {
  return HABITS[rule].flatMap((kind) => {
    const found = within(scope, scope.work.outline.constructs).filter(
      ({ construct }) => construct === kind,
    );
    const { text = "", advice } = found[0] ?? {};
    return asOneViolation(found, { code: "habit", rule, habit: kind, text, advice });
  });
}
