import { execa } from "execa";
import fc from "fast-check";
import { test } from "vitest";
import { expectAsInPlainRuntime } from "../testing/conformance.js";
import { folderWith } from "../testing/folders.js";
import { needs } from "../testing/needs.js";
import { ANSWERS, HEARD, HELPER, pythonProgram } from "../testing/python-programs.js";

const numRuns = Number(process.env.FUZZ_RUNS ?? 30);
const beside = { "helper.py": HELPER };

/** Only a run can tell how many answers a program gets as far as asking for. */
async function inputsFor(source: string): Promise<string[]> {
  if (!source.includes("= ask()")) return [];
  const { stdout } = await execa(needs("python3"), ["-Bu", "program.py"], {
    cwd: folderWith({ "program.py": source, ...beside }),
    input: `${ANSWERS.join("\n")}\n`,
    reject: false,
  });
  return ANSWERS.slice(0, stdout.split(HEARD).length - 1);
}

test("generated Python programs do what they do in plain python3", { timeout: 0 }, async () => {
  needs("python3");
  const agrees = fc.asyncProperty(pythonProgram, async (source) =>
    expectAsInPlainRuntime("python", { source, beside, inputs: await inputsFor(source) }),
  );
  await fc.assert(agrees, { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns, timeout: 120_000 });
});
