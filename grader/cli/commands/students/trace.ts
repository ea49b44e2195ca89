import { diagnose } from "../../../diagnose/diagnose.js";
import { traceTable } from "../../../diagnose/faults/trace-table.js";
import { NO_EXPERIMENTS } from "../../../model/results/experiments.js";
import type { Verdict } from "../../../model/results/verdict.js";
import { lastEnding } from "../../../model/running/observation.js";
import { caseRunnerFor } from "../../../pipeline/case-runner.js";
import { fullEntry } from "../../../report/terminal/finding.js";
import { caseHeading } from "../../../report/terminal/replay.js";
import { traceReport } from "../../../report/terminal/trace.js";
import { finishInspection } from "../../../run/prepare.js";
import { type CaseFlags, withCase } from "../../find-case.js";
import { EXIT, printLines, terminalStyle } from "../../output.js";

/** More than any table shows, and few enough to end an endless loop at once. */
const MOST_LINES = 200_000;

export function run(path: string, name: string, flags: CaseFlags): Promise<number> {
  return withCase(path, name, flags, { trials: true }, async (runnable, testCase) => {
    const trial = { edits: [], budget: MOST_LINES, traces: "variables" as const, abandons: true };
    const runner = caseRunnerFor(runnable);
    const [real] = (await runner.run([testCase])) as [Verdict];
    const ran = lastEnding(real.observation).kind !== "not-run";
    const [traced] = ran ? (await runner.runTrials([testCase], [trial])).flat() : [];
    const work = await finishInspection(runnable, [real.observation]);
    const style = terminalStyle();
    const findings = diagnose(work, { cases: [real], source: [], unattached: [] }, NO_EXPERIMENTS);
    printLines([
      ...caseHeading(real, work, style),
      ...(traced ? ["", ...traceReport(traceTable(traced, work), style)] : []),
      ...findings.slice(0, 1).flatMap((finding) => ["", ...fullEntry([finding], 1, style)]),
    ]);
    return real.outcome === "passed" ? EXIT.ok : EXIT.pointsLost;
  });
}
