/** What one search starts from. */

import type { Case } from "../../model/course/case.js";
import type { CaseRunner } from "../../model/results/experiments.js";
import { casesOf, passes, type Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import type { Edit } from "../../model/source/edit.js";
import type { EditSyntax } from "../../model/source/edit-syntax.js";
import { type Inspected, subjectOfCase } from "../../model/source/inspected.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { ExpressionReader } from "../values/expressions.js";
import type { Ingredients } from "../values/ingredients.js";
import { SearchBudget } from "./budget.js";
import { isSearchable } from "./searchable.js";

/** Each is tried at many places, so work with thousands would take too long to list. */
const MOST_FUNCTIONS = 100;

export interface SearchInput {
  work: Inspected;
  runner: CaseRunner;
  syntax: EditSyntax;
  /** The tree of each of the student's files, and of each of the reference's that is at hand. */
  roots: SyntaxNode[];
  reference: SyntaxNode[];
  /** Inputs like the visible cases' own, with the reference's answers. They decide no point. */
  furtherCases(): Promise<Case[]>;
  /** Whether the edits bring in something that the assignment bans. */
  breaksBan(edits: Edit[]): Promise<boolean>;
}

export interface Baseline extends SearchInput {
  budget: SearchBudget;
  ingredients: Ingredients;
  statements: SyntaxNode[];
  /** The real verdicts of the cases that are searched on. */
  verdicts: Verdict[];
  /** How those go as trials, with their lines traced. */
  coverage: Verdict[];
}

export async function baselineOf(input: SearchInput, verdicts: Verdict[]): Promise<Baseline> {
  const { work, runner, syntax, roots, reference } = input;
  const budget = new SearchBudget(runner, verdicts, work.outline);
  const runnable = verdicts.filter((verdict) => passes(verdict) || isSearchable(verdict, work));
  // A trial has a budget of lines and shares its host. A case that this changes says nothing.
  const coverage = (await budget.measureCoverage(casesOf(runnable))).filter((verdict, index) => {
    const real = runnable[index] as Verdict;
    return passes(verdict) === passes(real) || lastEnding(real.observation).kind === "not-run";
  });
  const nodes = roots.flatMap((root) => root.descendants());
  const functions = nodes.filter(({ kind }) => kind === "function").slice(0, MOST_FUNCTIONS);
  const reader = new ExpressionReader(syntax);
  const ingredients = {
    syntax,
    reader,
    functions,
    reference,
    borrowed: new Map(),
    dialect: work.language.dialect,
  };
  const statements = nodes.filter((node) => node.isStatement || node.parent?.kind === "class");
  return { ...input, budget, ingredients, statements, verdicts, coverage };
}

/** The function that a case is about, or else its file. */
export function groupOf(testCase: Case, work: Inspected): string {
  const subject = subjectOfCase(testCase, work);
  return subject && subject.name !== work.language.dialect.main ? subject.id : testCase.file;
}
