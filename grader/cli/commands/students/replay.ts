import { diagnose } from "../../../diagnose/diagnose.js";
import { NO_EXPERIMENTS } from "../../../model/results/experiments.js";
import type { Verdict } from "../../../model/results/verdict.js";
import { runAndJudge } from "../../../pipeline/case-runner.js";
import { fullEntry } from "../../../report/terminal/finding.js";
import { replayReport } from "../../../report/terminal/replay.js";
import { finishInspection } from "../../../run/prepare.js";
import { type CaseFlags, withCase } from "../../find-case.js";
import { EXIT, printLines, terminalStyle } from "../../output.js";

export function run(path: string, name: string, flags: CaseFlags): Promise<number> {
  return withCase(path, name, flags, {}, async (runnable, testCase) => {
    const { work } = runnable;
    const [verdict] = (await runAndJudge(runnable, [testCase])) as [Verdict];
    const inspected = await finishInspection(runnable, [verdict.observation]);
    const verdicts = { cases: [verdict], source: [], unattached: [] };
    const findings = diagnose(inspected, verdicts, NO_EXPERIMENTS);
    const style = terminalStyle();
    const explained = findings.flatMap((finding, index) => [
      "",
      ...fullEntry([{ ...finding, evidence: undefined }], index + 1, style),
    ]);
    printLines([...replayReport(verdict, work, style), ...explained]);
    return verdict.outcome === "passed" ? EXIT.ok : EXIT.pointsLost;
  });
}
