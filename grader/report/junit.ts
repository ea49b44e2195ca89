/** JUnit's XML: a suite for each student and assignment, and a test for each check. */

import XMLBuilder from "fast-xml-builder";
import type { Finding } from "../model/results/finding.js";
import type { CheckGrade, Grade, PartGrade, RedactedGrade } from "../model/results/grade.js";
import { visible } from "../support/characters.js";
import { getOrInsert } from "../support/collections.js";
import { plainEntries } from "./terminal/finding.js";

interface Test {
  part: string;
  name: string;
  outcome?: "failure" | "error" | "skipped";
  findings: Finding[];
}

export function junitReport(grades: RedactedGrade[]): string {
  const suites = grades.map((grade) => ({ grade, tests: testsOf(grade) }));
  const { skipped: _skipped, ...counts } = countsOf(suites.flatMap(({ tests }) => tests));
  return new XMLBuilder({
    attributesGroupName: "attributes",
    attributeNamePrefix: "",
    ignoreAttributes: false,
    suppressBooleanAttributes: false,
    suppressEmptyNode: true,
    format: true,
    // It also spells out the characters that XML cannot hold.
    attributeValueProcessor: (_, value) => visible(String(value)),
  }).build({
    "?xml": { attributes: { version: "1.0", encoding: "UTF-8" } },
    testsuites: {
      attributes: counts,
      testsuite: suites.map(({ grade, tests }) => suiteOf(grade, tests)),
    },
  });
}

function suiteOf({ student, assignment, score, maxScore }: Grade, tests: Test[]): object {
  const properties = Object.entries({ score: score ?? "", maxScore });
  return {
    attributes: { name: `${student}: ${assignment}`, ...countsOf(tests) },
    properties: { property: properties.map(([name, value]) => ({ attributes: { name, value } })) },
    testcase: tests.map((test) => ({
      attributes: { classname: `${student}.${assignment}.${test.part}`, name: test.name },
      ...(test.outcome && { [test.outcome]: outcomeOf(test) }),
    })),
  };
}

function testsOf({ parts, findings, deductions, score }: Grade): Test[] {
  const byCheck = new Map<string, Finding[]>();
  for (const finding of findings)
    for (const id of new Set(finding.checks)) getOrInsert(byCheck, id, () => []).push(finding);
  const checks = parts.flatMap((part) =>
    part.checks.map(
      (check): Test => ({
        part: part.id,
        name: check.label ?? check.id.slice(part.id.length + 1),
        outcome: score === null ? "error" : verdictOn(check, part),
        // What leaves the work with no grade is the cause of every check's error.
        findings: score === null ? findings : (byCheck.get(check.id) ?? []),
      }),
    ),
  );
  const bans = findings.filter(({ code }) => code.startsWith("banned/"));
  return deductions > 0
    ? [
        ...checks,
        { part: "bans", name: "uses nothing that is banned", outcome: "failure", findings: bans },
      ]
    : checks;
}

/** As for the exit status, extra credit and a check worth nothing fail no build. */
function verdictOn({ status, maxScore }: CheckGrade, { kind }: PartGrade): Test["outcome"] {
  if (status === "passed") return undefined;
  return status === "pending" || kind !== "automatic" || maxScore === 0 ? "skipped" : "failure";
}

function outcomeOf({ outcome, findings }: Test): object {
  const [first] = findings;
  const attributes = {
    message: first?.message ?? "This check was not run.",
    ...(outcome !== "skipped" && { type: first?.code ?? "blocked" }),
  };
  return { attributes, "#text": plainEntries(findings) };
}

function countsOf(tests: Test[]): Record<"tests" | "failures" | "errors" | "skipped", number> {
  const count = (wanted: Test["outcome"]): number =>
    tests.filter(({ outcome }) => outcome === wanted).length;
  return {
    tests: tests.length,
    failures: count("failure"),
    errors: count("error"),
    skipped: count("skipped"),
  };
}
