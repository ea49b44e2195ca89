import { ts } from "ts-morph";
import type { DiagnosticFact } from "../../../model/source/outline.js";
import { descendants, placeAt } from "../analyser/nodes.js";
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
export function syntaxErrors({ path, file, script }: Unit, compiler: ts.Program): DiagnosticFact[] {
  if (script && !script.refusal) return [];
  const errors = compiler
    .getSyntacticDiagnostics(file)
    .filter(({ code }) => !script || !ABOUT_OLD_LITERALS.has(code))
    .map((diagnostic) => toFact("syntax", diagnostic, file));
  if (script?.refusal && errors.length === 0) {
    const { message, line } = script.refusal;
    return [{ kind: "syntax", message, at: { file: path, line } }];
  }
  const brace = errors.length > 0 ? strayBrace(file) : undefined;
  return brace ? [brace, ...errors] : errors;
}

export function typeDiagnostics({ file, imports }: Unit, compiler: ts.Program): DiagnosticFact[] {
  return compiler.getSemanticDiagnostics(file).flatMap((diagnostic) => {
    const fact = toFact("type", diagnostic, file);
    const isUntyped = imports.some(
      ({ at, target }) => at.line === fact.at.line && target.kind !== "file",
    );
    if (ABOUT_SETTINGS.has(diagnostic.code)) return [];
    if (isUntyped && ABOUT_MISSING_MODULES.has(diagnostic.code)) return [];
    if (!diagnostic.reportsUnnecessary) return fact;
    if (/^(Unreachable|Left side)/.test(fact.message)) return fact;

    const start = diagnostic.start ?? 0;
    const inImport = descendants(file).some(
      (node) => ts.isImportDeclaration(node) && node.getStart() <= start && start < node.end,
    );
    return {
      ...fact,
      kind: inImport ? "unused-import" : "unused",
      name: /^'([^']+)'/.exec(fact.message)?.[1],
    };
  });
}

function toFact(
  kind: DiagnosticFact["kind"],
  { messageText, start }: ts.Diagnostic,
  file: ts.SourceFile,
): DiagnosticFact {
  const message = typeof messageText === "string" ? messageText : messageText.messageText;
  // An error at the very end is shown on the last line that holds anything.
  return {
    kind,
    message,
    at: placeAt(file, Math.min(start ?? 0, Math.max(file.text.trimEnd().length - 1, 0))),
  };
}
