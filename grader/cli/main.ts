import { CommanderError } from "commander";
import { DiskFull, messageOf, UserError } from "../model/errors.js";
import { showIfDebugging } from "../support/debugging.js";
import { EXIT, flushed, warn } from "./output.js";
import { createProgram } from "./program.js";

const SIGNALS = { SIGHUP: 1, SIGINT: 2, SIGTERM: 15 };

export async function main(argv: string[], afterGrading: () => void): Promise<never> {
  // Exiting, rather than dying of the signal, is what runs the clean-up.
  for (const [signal, number] of Object.entries(SIGNALS))
    process.on(signal, () => process.exit(128 + number));
  let status: number = EXIT.ok;
  try {
    const program = createProgram((result) => {
      status = result;
    });
    program.hook("postAction", (_, command) => void (command === program && afterGrading()));
    await program.parseAsync(argv);
    await flushed();
  } catch (error) {
    status = explain(error);
    await flushed().catch(() => {});
  }
  process.exit(status);
}

function explain(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.couldNotGrade;
  const expected =
    error instanceof UserError ||
    error instanceof DiskFull ||
    (error instanceof Error && "syscall" in error);
  warn(
    expected ? messageOf(error) : `grade failed, through a fault of its own: ${messageOf(error)}`,
  );
  if (!expected) showIfDebugging(error);
  return EXIT.couldNotGrade;
}
