/**
 * Pyodide's standard library comes as source, and to compile that is most of its start. So whatever
 * a page may import is compiled beforehand, by Pyodide itself.
 */

import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { keptWithBuild } from "../../../support/system/build-cache.js";
import { packageFolder } from "../../../support/system/installation.js";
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

/** A zip. */
export function compiledLibrary(): Promise<Uint8Array> {
  return keptWithBuild("python-library", async () => {
    const path = join(packageFolder("pyodide"), "pyodide.js");
    const { loadPyodide }: typeof import("pyodide") = createRequire(path)(path);
    const pyodide = await loadPyodide({ indexURL: dirname(path), env: { PYTHONHASHSEED: "0" } });
    pyodide.runPython(COMPILE);
    return pyodide.FS.readFile("/compiled.zip");
  });
}
