import { existsSync } from "node:fs";
import type { Language, Launcher, Packages } from "../../model/language.js";
import type { DiagnosticFact, Outline } from "../../model/source/outline.js";
import { getOrInsert, unique } from "../../support/collections.js";
import { tuneWebAssembly } from "../../support/system/code-cache.js";
import { builtFile } from "../../support/system/installation.js";
import { sourcesOf } from "../sources.js";
import { checkNothingLacking } from "./checkers/lacking.js";
import { TypeChecker } from "./checkers/pyright.js";
import { withRuffFindings } from "./checkers/ruff.js";
import { checkNotTooOld } from "./checkers/too-old.js";
import { dialect } from "./dialect.js";
import { editSyntax } from "./edits/edit-syntax.js";
import { findInterpreter, HOST_FOLDER, type Interpreter } from "./interpreter.js";
import { findPackages } from "./packages.js";
import { standIn } from "./testing/stand-in.js";
import { readSuite } from "./testing/written-tests.js";

/** Python 3.9 and later. `command` is the interpreter. */
export function python(command: string = "python3"): Language {
  const types = new TypeChecker();
  let search: Promise<Interpreter> | undefined;
  let interpreter: Interpreter | undefined;
  const find = async (): Promise<Interpreter> => {
    search ??= findInterpreter(command);
    interpreter = await search;
    return interpreter;
  };
  const searches = new Map<string, Promise<Packages>>();
  const packagesNamed = (names: string[]): Promise<Packages> =>
    getOrInsert(searches, names.join(), () => findPackages(names, command));

  return {
    id: "python",
    extensions: [".py"],
    dialect,
    runtime: async () => ({ name: "Python", version: (await find()).version.join(".") }),
    async inspect(copy, needs) {
      tuneWebAssembly();
      const sources = sourcesOf(copy, [".py"]);
      const checked = needs.typeCheck ? types.check(sources) : undefined;
      const [{ readSources }, { standardModules }] = await Promise.all([
        import("./outline/read.js"),
        find(),
      ]);
      const entries = Object.values(copy.entries);
      const inspection = await readSources(sources, entries, needs, {
        standardModules,
        locateWasm: builtFile,
      });
      return checked
        ? { ...inspection, outline: async () => withCheckers(await inspection.outline(), checked) }
        : inspection;
    },
    launcher(mode, found) {
      if (!interpreter) throw new Error("Python has not been looked for yet.");
      return launcherFor(interpreter, [mode], found?.folders);
    },
    findPackages: packagesNamed,
    editSyntax,
    async tokens({ text }) {
      tuneWebAssembly();
      return (await import("./tokens.js")).tokensOf(text, builtFile);
    },
    installer: "pip",
    testing: {
      async runner(_request, copy, _course, own) {
        const pytest = await packagesNamed(["pytest"]);
        const folders = unique([...pytest.folders, ...(own?.folders ?? [])]);
        return { ...launcherFor(await find(), ["pytest"], folders), copy, folders };
      },
      packagesFor: () => ["pytest"],
      standIn,
      readSuite,
    },
    async checkRuntimeSuffices(assignment, outline, verdicts) {
      if (assignment.oldestRuntime.python === undefined)
        await checkNotTooOld((await find()).version, outline, verdicts);
      checkNothingLacking(outline, verdicts);
    },
    expectTypeCheck: (copy) => types.expect(() => sourcesOf(copy(), [".py"])),
    warmUp: () => void find().catch(() => {}),
  };
}

async function withCheckers(outline: Outline, types: Promise<DiagnosticFact[]>): Promise<Outline> {
  const linted = await withRuffFindings(outline);
  return { ...linted, diagnostics: [...linted.diagnostics, ...(await types)] };
}

function launcherFor(
  { executable, prefixes }: Interpreter,
  args: string[],
  folders: string[] = [],
): Launcher {
  const host = builtFile(HOST_FOLDER);
  // No site-packages, so that a grade does not depend on what this machine has installed.
  const flags = ["-S", "-B", "-X", "utf8", "-W", "ignore"];
  // The seed gives sets a fixed order.
  const python = ["/usr/bin/env", "PYTHONHASHSEED=0", executable, ...flags];
  const libraries = prefixes.flatMap((prefix) => [`${prefix}/lib`, `${prefix}/lib64`]);
  return {
    command: [...python, `${host}/start.py`, ...args],
    readable: unique([host, executable, ...libraries, ...folders]).filter(existsSync),
    helperProcesses: 1,
  };
}
