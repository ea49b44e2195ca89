import { execa } from "execa";
import { UserError } from "../../model/errors.js";

export interface Interpreter {
  /** The real program, behind any pyenv shim or virtual environment. */
  executable: string;
  prefixes: string[];
  version: [number, number];
  standardModules: string[];
}

const OLDEST: [number, number] = [3, 9];

/** Written so that a Python too old to run the host can still say how old it is. */
const PROBE = `
import sys; del sys.path[0]  # A student's json.py may be in the current folder.
import json, os
folders = [folder for folder in sys.path if os.path.isdir(folder)]
names = [name.split(".")[0] for folder in folders for name in os.listdir(folder)]
print(json.dumps({
    "executable": os.path.realpath(getattr(sys, "_base_executable", None) or sys.executable),
    "prefixes": [os.path.realpath(getattr(sys, name, sys.prefix)) for name in ("base_prefix", "base_exec_prefix")],
    "version": sys.version_info[:2],
    "standardModules": names + list(sys.builtin_module_names),
}))`;

export async function findInterpreter(command = "python3"): Promise<Interpreter> {
  const probe = await execa(command, ["-E", "-S", "-c", PROBE], { reject: false, stdin: "ignore" });
  if (probe.failed || !probe.stdout.startsWith("{")) {
    const reason =
      probe.code === "ENOENT"
        ? "was not found"
        : `does not work (${probe.stderr.split("\n")[0] || "it is not Python"})`;
    throw new UserError(
      `This work is in Python, and ${command} ${reason}. Install Python ${OLDEST.join(".")} or later, or name one with --python.`,
    );
  }
  const interpreter = JSON.parse(probe.stdout) as Interpreter;
  const [major, minor] = interpreter.version;
  if (major > OLDEST[0] || (major === OLDEST[0] && minor >= OLDEST[1])) return interpreter;
  throw new UserError(
    `${command} is Python ${major}.${minor}, and ${OLDEST.join(".")} or later is needed. Name one with --python.`,
  );
}
