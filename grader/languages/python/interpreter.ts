import { dirname } from "node:path";
import { execa } from "execa";
import { UserError } from "../../model/errors.js";
import { builtFile } from "../../support/system/installation.js";

export interface Interpreter {
  /** The real program, behind any pyenv shim or virtual environment. */
  executable: string;
  prefixes: string[];
  version: [number, number];
  /** Also those that this machine lacks. */
  standardModules: string[];
}

const OLDEST: [number, number] = [3, 9];

/** For Python 3.9, which has no list of the standard modules. */
const OFTEN_ABSENT = `tkinter _tkinter turtle turtledemo idlelib winsound winreg msvcrt msilib nt _curses _sqlite3 _ssl _ctypes _bz2 _lzma readline`;

export const HOST_FOLDER = "python/grade_host";

/**
 * Written so that a Python too old to run the host can still say how old it is. To import the host
 * has its compiled form kept, where that can be written, and every later start is quicker for it.
 */
const PROBE = `
import sys; del sys.path[0]  # A student's json.py may be in the current folder.
import json, os
folders = [folder for folder in sys.path if os.path.isdir(folder)]
names = [name.split(".")[0] for folder in folders for name in os.listdir(folder)]
names += getattr(sys, "stdlib_module_names", "${OFTEN_ABSENT}".split())
bases = [getattr(sys, name, sys.prefix) for name in ("base_prefix", "base_exec_prefix")]
print(json.dumps({
    "executable": os.path.realpath(getattr(sys, "_base_executable", None) or sys.executable),
    "prefixes": [os.path.realpath(base) for base in bases],
    "version": sys.version_info[:2],
    "standardModules": names + list(sys.builtin_module_names),
}))
if sys.version_info >= (${OLDEST}):
    sys.path.append(sys.argv[1])
    import grade_host.unix.server`;

export async function findInterpreter(command: string): Promise<Interpreter> {
  const probe = await execa(command, ["-E", "-S", "-c", PROBE, dirname(builtFile(HOST_FOLDER))], {
    reject: false,
    stdin: "ignore",
  });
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
