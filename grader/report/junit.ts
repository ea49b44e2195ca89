/** JUnit's XML: a suite for each student and assignment, and a test for each check. */

import type { Finding } from "../model/results/finding.js";
import type { CheckGrade, Grade, PartGrade, RedactedGrade } from "../model/results/grade.js";
import { visible } from "../support/characters.js";
import { escapeMarkup } from "./markup.js";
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
  const body = suites.flatMap(({ grade, tests }) => suiteOf(grade, tests));
  return `${['<?xml version="1.0" encoding="UTF-8"?>', ...element("testsuites", counts, body)].join("\n")}\n`;
}

function suiteOf(grade: Grade, tests: Test[]): string[] {
  const { student, assignment, score, maxScore } = grade;
  const properties = Object.entries({ score: score ?? "", maxScore }).flatMap(([name, value]) =>
    element("property", { name, value }),
  );
  return element("testsuite", { name: `${student}: ${assignment}`, ...countsOf(tests) }, [
    ...element("properties", {}, properties),
    ...tests.flatMap((test) =>
      element(
        "testcase",
        { classname: `${student}.${assignment}.${test.part}`, name: test.name },
        outcomeOf(test),
      ),
    ),
  ]);
}

function testsOf({ parts, findings, deductions, score }: Grade): Test[] {
  // What leaves the work with no grade is the cause of every check's error.
  const isCauseOf = ({ checks }: Finding, { id }: CheckGrade): boolean =>
    score === null || checks.includes(id);
  const checks = parts.flatMap((part) =>
    part.checks.map(
      (check) =>
        ({
          part: part.id,
          name: check.label ?? check.id.slice(part.id.length + 1),
          outcome: score === null ? "error" : verdictOn(check, part),
          findings: findings.filter((finding) => isCauseOf(finding, check)),
        }) satisfies Test,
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

function outcomeOf({ outcome, findings }: Test): string[] {
  if (outcome === undefined) return [];
  const [first] = findings;
  const attributes = {
    message: first?.message ?? "This check was not run.",
    ...(outcome !== "skipped" && { type: first?.code ?? "blocked" }),
  };
  return [
    `<${outcome}${attributesOf(attributes)}>${escapeMarkup(plainEntries(findings))}</${outcome}>`,
  ];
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

function element(name: string, attributes: object, children: string[] = []): string[] {
  const opening = name + attributesOf(attributes);
  return children.length === 0
    ? [`<${opening}/>`]
    : [`<${opening}>`, ...children.map((line) => `  ${line}`), `</${name}>`];
}

/** `visible` also spells out the characters that XML cannot hold. */
function attributesOf(attributes: object): string {
  return Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${escapeMarkup(visible(String(value)))}"`)
    .join("");
}
