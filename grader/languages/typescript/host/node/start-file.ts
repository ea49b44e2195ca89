import { join } from "node:path";
import type { Loader } from "../modules/loader.js";
import { platform } from "../platform.js";
import { preload } from "./libraries.js";
import { beginAsScript, turnOfModule } from "./turns.js";

/** Runs a task's file as Node would. A script's crash is told before anything that it has queued runs. */
export async function startFile(loader: Loader, onCrash: (error: unknown) => void): Promise<void> {
  const { code, root, isolation } = loader.job;
  const { entry, steps } = loader.task;
  const { action } = steps[0];
  const argv =
    action.kind === "program" ? [join(root, entry), ...action.argv] : [platform.hostPath];
  process.argv = [process.execPath, ...argv];
  const libraries = Object.values(code.modules).flatMap((module) => module.libraries);
  await preload(libraries, code);
  if (code.modules[entry]?.isModule)
    return turnOfModule(isolation)
      .then(async () => void (await loader.evaluate(entry).ready))
      .catch(onCrash);
  return new Promise((resolve) =>
    beginAsScript(isolation, () => {
      try {
        loader.evaluate(entry);
      } catch (error) {
        onCrash(error);
      }
      resolve();
    }),
  );
}
