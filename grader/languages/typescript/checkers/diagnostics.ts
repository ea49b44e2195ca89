import { ts } from "ts-morph";
import type { DiagnosticFact } from "../../../model/source/outline.js";
import { placeAt } from "../analyser/nodes.js";
import type { Unit } from "../analyser/unit.js";
import { strayBrace } from "./braces.js";

/**
 * These depend on settings that are the grader's and not the student's, such as the kind of module
 * a file is.
 */
const ABOUT_SETTINGS = new Set([1202, 1203, 1286, 1287, 1293, 1343, 1378, 1470, 2441, 2823, 5097]);
/** A missing module has a finding of its own, and a course's packages are taken to be untyped. */
const ABOUT_MISSING_MODULES = new Set([2307, 2792, 2882, 7016]);
/** Such as `010`, `09` and `"\033"`, which a script may hold. */
const ABOUT_OLD_LITERALS = new Set([1121, 1487, 1488, 1489]);

/** For a script, V8 says whether there is any, and TypeScript's plainer words are used if it agrees. */
export function syntaxError({ path, file, script, compiler }: Unit): DiagnosticFact | undefined {
  const refusal = script?.refusal;
  if (script && !refusal) return undefined;
  const error = compiler
    .getSyntacticDiagnostics(file)
    .find(({ code }) => !script || !ABOUT_OLD_LITERALS.has(code));
  if (error) return strayBrace(file) ?? toFact("syntax", error, file);
  if (!refusal) return undefined;
  return { kind: "syntax", message: refusal.message, at: { file: path, line: refusal.line } };
}

export function typeDiagnostics({ file, imports, compiler }: Unit): DiagnosticFact[] {
  const importDeclarations = file.statements.filter(ts.isImportDeclaration);
  return compiler.getSemanticDiagnostics(file).flatMap((diagnostic) => {
    const { code, start = 0, reportsUnnecessary } = diagnostic;
    const fact = toFact("type", diagnostic, file);
    const isUntyped = imports.some(
      ({ at, target }) => at.line === fact.at.line && target.kind !== "file",
    );
    if (ABOUT_SETTINGS.has(code) || (isUntyped && ABOUT_MISSING_MODULES.has(code))) return [];
    if (!reportsUnnecessary || /^(Unreachable|Left side)/.test(fact.message)) return fact;
    const inImport = importDeclarations.some(({ pos, end }) => pos <= start && start < end);
    const name = /^'([^']+)'/.exec(fact.message)?.[1];
    return { ...fact, kind: inImport ? "unused-import" : "unused", name };
  });
}

function toFact(
  kind: DiagnosticFact["kind"],
  { messageText, start = 0 }: ts.Diagnostic,
  file: ts.SourceFile,
): DiagnosticFact {
  const message = typeof messageText === "string" ? messageText : messageText.messageText;
  // An error at the very end is shown on the last line that holds anything.
  const last = Math.max(file.text.trimEnd().length - 1, 0);
  return { kind, message, at: placeAt(file, Math.min(start, last)) };
}
