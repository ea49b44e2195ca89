import { join } from "pathe";
import { platform } from "../platform.js";
import type { Loader } from "./loader.js";

/** Runs a task's file as Node would. A script's crash is told before anything that it has queued runs. */
export async function startFile(loader: Loader, onCrash: (error: unknown) => void): Promise<void> {
  const { code, root, isolation } = loader.job;
  const { entry, steps } = loader.task;
  const { action } = steps[0];
  const argv =
    action.kind === "program" ? [join(root, entry), ...action.argv] : [platform.hostPath];
  await platform.beforeStart(argv, code);
  if (code.modules[entry]?.isModule)
    return platform
      .turnOfModule(isolation)
      .then(async () => void (await loader.evaluate(entry).ready))
      .catch(onCrash);
  return new Promise((resolve) =>
    platform.beginAsScript(isolation, () => {
      try {
        loader.evaluate(entry);
      } catch (error) {
        onCrash(error);
      }
      resolve();
    }),
  );
}
