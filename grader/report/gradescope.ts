import type { RedactedGrade } from "../model/results/grade.js";
import {
  automaticPoints,
  automaticTotal,
  latePenaltyOn,
  pointsBack,
} from "../model/results/points.js";
import { fullEntry } from "./terminal/finding.js";
import { studentReport } from "./terminal/student.js";
import { createStyle } from "./terminal/style.js";

/**
 * Gradescope's `results.json`. Hidden cases are already redacted, so every test can be visible and
 * the total shows.
 */
export function gradescopeReport(grade: RedactedGrade): string {
  const style = createStyle();
  const text = { output_format: "text", visibility: "visible" };
  const parts = grade.parts
    .filter(({ kind }) => kind !== "manual")
    .map(({ title, kind, score, maxScore, checks }) => {
      const ids = new Set(checks.map(({ id }) => id));
      const name = title.replaceAll("`", "") + (kind === "extra-credit" ? " (extra credit)" : "");
      const output = grade.findings.flatMap((finding, index) =>
        finding.checks.some((id) => ids.has(id))
          ? [...fullEntry([{ ...finding, cost: undefined }], index + 1, style), ""]
          : [],
      );
      return {
        name,
        score: score ?? 0,
        max_score: kind === "extra-credit" ? 0 : maxScore,
        status: score === maxScore ? "passed" : "failed",
        output: output.join("\n"),
      };
    });
  const score = automaticTotal(grade);
  const adjustments = [
    { name: "Banned constructs", score: -grade.deductions, status: "failed" },
    { name: "Given back", score: pointsBack(grade), status: "passed" },
    { name: "Late", score: -latePenaltyOn(automaticPoints(grade), grade), status: "failed" },
  ].flatMap((line) => (line.score === 0 ? [] : { ...line, max_score: 0, output: "" }));

  const results =
    score === null
      ? // Gradescope shows no message without a score.
        {
          score: 0,
          output: `${grade.unclear ? UNCLEAR : OUR_ERROR}\n\n${grade.findings[0]?.message}`,
          extra_data: grade.unclear ? { unclear: true } : { graderError: true },
          tests: [],
        }
      : {
          score,
          output: studentReport(grade, style).join("\n"),
          tests: [...parts, ...adjustments].map((test, index) => ({
            ...test,
            number: String(index + 1),
            ...text,
          })),
        };
  return `${JSON.stringify({ ...results, ...text, stdout_visibility: "hidden" }, null, 2)}\n`;
}

const UNCLEAR =
  "Nothing was graded, and this 0 is not your grade. Submit again, with one copy of each file.";

export const OUR_ERROR =
  "The autograder failed. That is no fault of your work, and this 0 is not your grade. Please tell your instructor.";
