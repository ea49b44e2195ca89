import { diagnose } from "../../../diagnose/diagnose.js";
import { unfolded } from "../../../diagnose/traces/folding.js";
import { faultyRunOf } from "../../../diagnose/traces/marks.js";
import { traceTable } from "../../../diagnose/traces/trace-table.js";
import { isTest } from "../../../model/course/case.js";
import { NO_EXPERIMENTS, type Repair } from "../../../model/results/experiments.js";
import { fails, type Verdict } from "../../../model/results/verdict.js";
import { lastEnding } from "../../../model/running/observation.js";
import { caseRunnerFor } from "../../../pipeline/case-runner.js";
import { experiment } from "../../../pipeline/experiments.js";
import { fullEntry } from "../../../report/terminal/finding.js";
import { caseHeading } from "../../../report/terminal/replay.js";
import { traceReport } from "../../../report/terminal/trace.js";
import { finishInspection } from "../../../run/prepare.js";
import { type CaseFlags, withCase } from "../../find-case.js";
import { EXIT, printLines, terminalStyle } from "../../output.js";

/** More than any table shows, and few enough to end an endless loop at once. */
const MOST_LINES = 200_000;

export function run(
  path: string,
  name: string,
  flags: CaseFlags & { verbose?: boolean },
): Promise<number> {
  return withCase(path, name, flags, { trials: true }, async (runnable, testCase) => {
    const runner = caseRunnerFor(runnable);
    const tracedWith = async (repairs: Repair[]): Promise<Verdict | undefined> => {
      const edits = repairs.flatMap((repair) => repair.edits);
      const trial = { edits, budget: MOST_LINES, traces: "variables" as const, abandons: true };
      return (await runner.runTrials([{ testCase, trial }]))[0];
    };
    const [real] = (await runner.run([testCase])) as [Verdict];
    const traced =
      lastEnding(real.observation).kind === "not-run" ? undefined : await tracedWith([]);
    const work = await finishInspection(runnable, [real.observation]);

    // The faulty line is the one that the report names, so it takes all the cases to find it.
    const isHelped =
      traced && fails(real) && !testCase.hidden && work.assignment.help !== "symptom";
    const shown = work.assignment.cases.filter((each) => !each.hidden && !isTest(each));
    const verdicts = {
      cases: isHelped ? await runner.run(shown) : [real],
      source: [],
      unattached: [],
    };
    const experiments = isHelped
      ? await experiment(runnable, work, verdicts, runnable.runner.options)
      : NO_EXPERIMENTS;
    const { visible } = experiments;
    const needed = visible?.repairs.filter((it) => it.checks.includes(testCase.id)) ?? [];
    const checks = [testCase.id];
    // Each repair as it shows in this case.
    const repairs: Repair[] = [];
    for (const repair of needed.filter(({ isDoubtful }) => !isDoubtful)) {
      const repaired = await tracedWith([repair]);
      if (traced && repaired) repairs.push({ ...repair, without: traced, repaired, checks });
    }

    const style = terminalStyle();
    const [faulty] = repairs.flatMap((repair) => faultyRunOf(repair) ?? []);
    const rows = traced ? traceTable(traced, work, faulty) : [];
    // With several mistakes, no one of them explains how this case ends.
    const sole = visible &&
      needed.length === 1 && { visible: { ...visible, repairs, cured: checks } };
    const own = diagnose(work, { ...verdicts, cases: [real] }, { ...NO_EXPERIMENTS, ...sole });
    printLines([
      ...caseHeading(real, work, style),
      ...(traced ? ["", ...traceReport(flags.verbose ? rows.flatMap(unfolded) : rows, style)] : []),
      ...own.slice(0, 1).flatMap((finding) => ["", ...fullEntry([finding], 1, style)]),
    ]);
    return real.outcome === "passed" ? EXIT.ok : EXIT.pointsLost;
  });
}
