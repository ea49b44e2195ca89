import type { Diagnostic, Workspace } from "@astral-sh/ruff-wasm-nodejs";
import type { DiagnosticFact, Outline } from "../../../model/source/outline.js";

/** By ruff's code. Only what a beginner's handout can ask for: nothing about layout. */
const DIAGNOSTICS: Record<string, DiagnosticFact["kind"]> = {
  ANN001: "type",
  ANN201: "type",
  ANN202: "type",
  F401: "unused-import",
  F841: "unused",
};
const COMPARISON_ADVICE: Record<string, string> = {
  E711: "Use `is None` or `is not None`.",
  E712: "Use the value itself as the condition, or put `not` before it.",
  F632: "Compare values with `==`.",
};

let workspace: Promise<Workspace> | undefined;

export async function newRuff(select: string[], target?: string): Promise<Workspace> {
  const { Workspace, PositionEncoding } = await import("@astral-sh/ruff-wasm-nodejs");
  return new Workspace({ lint: { select }, "target-version": target }, PositionEncoding.Utf16);
}

export async function withRuffFindings(outline: Outline): Promise<Outline> {
  workspace ??= newRuff(Object.keys({ ...DIAGNOSTICS, ...COMPARISON_ADVICE }));
  const ruff = await workspace;
  const [diagnostics, constructs] = [[...outline.diagnostics], [...outline.constructs]];
  for (const { path, text } of outline.files) {
    const lines = text.split("\n");
    for (const found of ruff.check(text) as Diagnostic[]) {
      const { code, message, start_location: from, end_location: to } = found;
      const at = { file: path, line: from.row, column: from.column };
      const end = from.row === to.row ? to.column - 1 : undefined;
      const written = lines[from.row - 1]?.slice(from.column - 1, end) ?? "";
      const [kind, advice] = [DIAGNOSTICS[code ?? ""], COMPARISON_ADVICE[code ?? ""]];
      if (advice) constructs.push({ construct: "loose-equality", text: written, at, advice });
      else if (kind === "type")
        diagnostics.push({ kind, message: `${message.replace(/(public|private) /, "")}.`, at });
      else if (kind) diagnostics.push({ kind, message, at, name: written });
    }
  }
  return { ...outline, diagnostics, constructs };
}
