import { execa } from "execa";
import { findInterpreter } from "../interpreter.js";
import { findPackages } from "../packages.js";
import { OFFERED_MODULES, type PythonFacts } from "./python-facts.js";

const PROBE = `
import sys; del sys.path[0]
import errno, json, os
print(json.dumps({
    "members": {name: dir(__import__(name)) for name in sys.argv[1:]},
    "systemErrors": {name: [code, os.strerror(code)] for code, name in errno.errorcode.items()},
}))`;

export async function describePython(names: string[], command = "python3"): Promise<PythonFacts> {
  const { executable, version, standardModules } = await findInterpreter(command);
  const { stdout } = await execa(executable, ["-E", "-S", "-B", "-c", PROBE, ...OFFERED_MODULES], {
    stdin: "ignore",
  });
  const packages: PythonFacts["packages"] = {};
  for (const name of names)
    packages[name] = (await findPackages([name], command).catch(() => undefined))?.names;
  return { version, standardModules, ...JSON.parse(stdout), packages };
}
