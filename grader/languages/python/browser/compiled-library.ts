/**
 * Pyodide's standard library comes as source, and to compile that is most of its start. So whatever
 * a page may import is compiled beforehand, by Pyodide itself.
 */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { attempt } from "../../../support/attempt.js";
import { writeAtomically } from "../../../support/system/files.js";
import { builtFile, packageFolder } from "../../../support/system/installation.js";
import { OFFERED_MODULES } from "./python-facts.js";

/**
 * Packages that none of them imports, such as `email`, are left out. The zip is only stored, since it
 * comes out smaller when it is compressed as a whole.
 */
const COMPILE = `
import importlib.util, marshal, sys, zipfile
for name in ${JSON.stringify([...OFFERED_MODULES, "_strptime"])}:
    __import__(name)
used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as old:
    with zipfile.ZipFile("/compiled.zip", "w") as new:
        for name in old.namelist():
            data, path = old.read(name), f"{old.filename}/{name}"
            package, slash, _ = name.partition("/")
            if slash and package not in sys.modules:
                continue
            if path in used:
                code = compile(data, path, "exec", dont_inherit=True, optimize=2)
                name, data = f"{name}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            new.writestr(zipfile.ZipInfo(name), data)`;

/** A zip. It takes some seconds, so it is kept beside the build where that can be written. */
export async function compiledLibrary(): Promise<Uint8Array> {
  const kept = builtFile("python-library.cache");
  const known = attempt(() => readFileSync(kept));
  if (known) return known;
  const folder = packageFolder("pyodide");
  const { loadPyodide }: typeof import("pyodide") = createRequire(kept)(join(folder, "pyodide.js"));
  const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONHASHSEED: "0" } });
  pyodide.runPython(COMPILE);
  const zip = pyodide.FS.readFile("/compiled.zip");
  attempt(() => writeAtomically(kept, zip));
  return zip;
}
