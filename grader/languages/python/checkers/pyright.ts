/**
 * Type-checks many submissions in one run of pyright, which takes a second to start and little for
 * each file.
 */

import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join, relative } from "node:path";
import { execa } from "execa";
import type { DiagnosticFact } from "../../../model/source/outline.js";
import { getOrInsert } from "../../../support/collections.js";
import { cleanUpOnExit } from "../../../support/system/cleanup.js";
import { makeTemporaryFolder, writeWithFolders } from "../../../support/system/files.js";
import { builtFile } from "../../../support/system/installation.js";
import type { Source } from "../../sources.js";

interface Reported {
  file: string;
  severity: string;
  message: string;
  range?: { start: { line: number; character: number } };
}

const BATCH = 200;
const TIME_LIMIT_MS = 300_000;

const SETTINGS = {
  typeCheckingMode: "basic",
  // Fixed, so that the result does not depend on the machine.
  pythonVersion: "3.13",
  pythonPlatform: "Linux",
  // A missing module has a finding of its own.
  reportMissingImports: "none",
  // A variable that a loop sets and the code after it reads is ordinary in a first course.
  reportPossiblyUnboundVariable: "none",
  reportRedeclaration: "none",
};

export class TypeChecker {
  private readonly expected = new Map<string, () => Source[]>();
  private readonly results = new Map<string, Promise<DiagnosticFact[]>>();

  /** Says that these will be asked about, so that they can share a run. */
  expect(load: () => Source[]): void {
    const key = keyOf(load());
    if (!this.results.has(key)) this.expected.set(key, load);
  }

  check(sources: Source[]): Promise<DiagnosticFact[]> {
    const key = keyOf(sources);
    if (!this.results.has(key)) {
      const others = [...this.expected]
        .slice(0, BATCH)
        .map(([other, load]) => [other, load()] as const);
      const batch = new Map([[key, sources], ...others]);
      const run = runPyright(batch);
      for (const [each, own] of batch) {
        this.expected.delete(each);
        // If the batch fails, each is tried alone, so that one submission cannot spoil the others'
        // results.
        const result = (
          batch.size > 1 ? run.catch(() => runPyright(new Map([[each, own]]))) : run
        ).then((found) => found.get(each) ?? []);
        result.catch(() => this.results.delete(each));
        this.results.set(each, result);
      }
    }
    return this.results.get(key) as Promise<DiagnosticFact[]>;
  }
}

function keyOf(sources: Source[]): string {
  return createHash("sha256").update(JSON.stringify(sources)).digest("hex").slice(0, 24);
}

/**
 * Each submission has a folder of its own. Its name has a dash, so no import in another can reach
 * it.
 */
async function runPyright(batch: Map<string, Source[]>): Promise<Map<string, DiagnosticFact[]>> {
  const root = makeTemporaryFolder();
  const remove = cleanUpOnExit(() => rmSync(root, { recursive: true, force: true }));
  try {
    for (const [key, sources] of batch)
      for (const { path, text } of sources) writeWithFolders(join(root, `work-${key}`, path), text);
    const exclude = [...batch].flatMap(([key, sources]) =>
      sources.filter(({ provided }) => provided).map(({ path }) => `work-${key}/${path}`),
    );
    writeWithFolders(join(root, "pyrightconfig.json"), JSON.stringify({ ...SETTINGS, exclude }));
    const args = [builtFile("pyright-start.cjs"), "--outputjson", "--project", root];
    const child = execa(process.execPath, args, {
      cwd: root,
      reject: false,
      stdin: "ignore",
      timeout: TIME_LIMIT_MS,
      extendEnv: false,
      // With no Python to find, it cannot see this machine's packages.
      env: { PATH: root, TMPDIR: root },
    });
    const { stdout, stderr, exitCode } = await child.finally(
      cleanUpOnExit(() => child.kill("SIGKILL")),
    );
    if (exitCode !== 0 && exitCode !== 1)
      throw new Error(`pyright failed: ${stderr.slice(0, 200) || "it was stopped"}`);
    return diagnosticsByKey(stdout, root);
  } finally {
    remove();
  }
}

function diagnosticsByKey(output: string, root: string): Map<string, DiagnosticFact[]> {
  const reported: Reported[] = JSON.parse(output.slice(output.indexOf("{"))).generalDiagnostics;
  const found = new Map<string, DiagnosticFact[]>();
  for (const { file, severity, message, range } of reported) {
    const [, key = "", path = ""] = /^work-(\w+)\/(.*)$/s.exec(relative(root, file)) ?? [];
    // `words: list[str] = "a b".split()` is right, whatever pyright makes of literal strings.
    if (severity !== "error" || !range || message.includes("list[LiteralString]")) continue;
    const at = { file: path, line: range.start.line + 1, column: range.start.character + 1 };
    const [firstLine] = message.split("\n");
    getOrInsert(found, key, () => []).push({ kind: "type", message: `${firstLine}.`, at });
  }
  return found;
}
