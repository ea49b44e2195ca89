import { checkedFunction, type SourceCheck } from "../model/course/assignment.js";
import type { SourceVerdict, Verdicts } from "../model/results/verdict.js";
import type { Violation } from "../model/results/violation.js";
import { filesLoadedBy } from "../model/source/call-graph.js";
import { hasSyntaxError, type Inspected, requiredFunction } from "../model/source/inspected.js";
import { unique } from "../support/collections.js";
import type { Scope } from "./rule.js";
import { author } from "./rules/author.js";
import { findBanned } from "./rules/bans.js";
import { comments } from "./rules/comments.js";
import { habit } from "./rules/habits.js";
import { badImports, mustImport, onlyImports } from "./rules/imports.js";
import { mustCall } from "./rules/must-call.js";
import { mustUse } from "./rules/must-use.js";
import { noUnused } from "./rules/no-unused.js";
import { mustRecurse } from "./rules/recursion.js";
import { signature } from "./rules/signature.js";
import { types } from "./rules/types.js";

/** A student's own tests are run, not read. */
type ReadCheck = Exclude<SourceCheck, { rule: "tests" }>;

export function lint(work: Inspected): Pick<Verdicts, "source" | "unattached"> {
  const checks = work.assignment.sourceChecks.filter((check) => check.rule !== "tests");
  const unattached = [...findBanned(work), ...badImports(work.outline.imports)];
  return { source: checks.map((check) => runCheck(check, work)), unattached };
}

function runCheck(check: ReadCheck, work: Inspected): SourceVerdict {
  const { entries, outline, assignment } = work;
  const name = checkedFunction(check);
  const first = assignment.files[0]?.name ?? "";
  const inOneFile = check.file !== undefined || name !== undefined || check.rule === "must-call";
  const handedIn = Object.keys(entries);
  const named = inOneFile || handedIn.length === 0 ? [check.file ?? first] : handedIn;
  const blocked = (file: string, missing?: string): SourceVerdict => ({
    id: check.id,
    outcome: "blocked",
    violations: [],
    blockedBy: { file, function: missing },
  });

  const file = named[0] ?? first;
  const entry = entries[file];
  if (entry === undefined) return blocked(file);
  const loaded = (from: string): string[] => filesLoadedBy(outline, entries[from] ?? "");
  // Nothing can be trusted in a file that does not parse. Comments are still checked in the files
  // that do.
  const broken = named.find((from) => loaded(from).some((path) => hasSyntaxError(work, path)));
  const sound = named.filter((from) => !hasSyntaxError(work, entries[from] ?? ""));
  if (broken !== undefined && (check.rule !== "comments" || sound.length === 0))
    return blocked(broken);
  const subject = name === undefined ? undefined : requiredFunction(work, file, name);
  if (name !== undefined && !subject) return blocked(file, name);

  const files = unique(named.flatMap(loaded)).filter(
    (path) => outline.files.some((own) => own.path === path) && !hasSyntaxError(work, path),
  );
  const violations = apply(check, { work, entry, files, subject });
  const about = [
    ...(name === undefined ? [] : [name]),
    ...(check.rule === "must-call" ? check.calls : []),
  ];
  const unwritten = about.filter((each) => requiredFunction(work, file, each)?.unwritten);
  return {
    id: check.id,
    outcome: violations.length === 0 ? "passed" : "failed",
    violations,
    unwritten,
  };
}

function apply(check: ReadCheck, scope: Scope): Violation[] {
  switch (check.rule) {
    case "signature":
      return signature(check, scope);
    case "must-call":
      return mustCall(check, scope);
    case "must-import":
      return mustImport(check, scope);
    case "only-imports":
      return onlyImports(check, scope);
    case "must-use":
      return mustUse(check, scope);
    case "recursion":
      return mustRecurse(scope);
    case "author":
      return author(check, scope);
    case "comments":
      return comments(check, scope);
    case "types":
      return types(scope);
    case "no-unused":
      return noUnused(scope);
    default:
      return habit(check.rule, scope);
  }
}
