import type { RedactedGrade } from "../model/results/grade.js";

/** The reason for an override, and what markers have yet to settle, are the staff's own record. */
export function withoutStaffRecord(grade: RedactedGrade): RedactedGrade {
  return {
    ...grade,
    unsettled: undefined,
    sheetNotes: undefined,
    parts: grade.parts.map(({ disputed: _disputed, markedEarlier: _earlier, ...part }) => part),
    answers: grade.answers?.map(({ mistake, title, points }) => ({ mistake, title, points })),
    override: grade.override && { ...grade.override, reason: "" },
  };
}
