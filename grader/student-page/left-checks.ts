import type { SourceCheck } from "../model/course/assignment.js";
import { type Case, isTest } from "../model/course/case.js";

/** For the checks that no page can judge, whatever the student writes. */
export function reasonToLeave(check: Case | SourceCheck, language: string): string | undefined {
  if ("steps" in check ? isTest(check) : check.rule === "tests")
    return "This page has no test framework.";
  if ("rule" in check && check.rule === "types" && language === "python")
    return "This page has no type checker for Python.";
  return undefined;
}
