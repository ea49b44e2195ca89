import { createHash } from "node:crypto";
import { basename, dirname, resolve } from "node:path";
import { watch as watchPaths } from "chokidar";
import { messageOf, UserError } from "../../../model/errors.js";
import type { Grade } from "../../../model/results/grade.js";
import { changesReport } from "../../../report/terminal/changes.js";
import { readPath } from "../../../submissions/read-folder.js";
import { isSkipped } from "../../../submissions/skipped.js";
import { isFolder } from "../../../support/system/files.js";
import type { ReportFlags } from "../../formats.js";
import { print, terminalStyle, warn } from "../../output.js";

/** An editor saves in several steps, which come within this long of each other. */
const SETTLE_MS = 5;
/**
 * The watcher drops a second change to a file within 50 ms of the first, so the files are looked at
 * once more.
 */
const RECHECK_MS = 70;
const CLEAR_SCREEN = "\x1b[H\x1b[2J";

/** Grades and reports on each save, until the process is ended. */
export async function watch(
  paths: string[],
  gradeAll: (quick?: boolean, beforeReport?: () => boolean) => Promise<Grade[]>,
  flags: ReportFlags & { quick?: boolean },
): Promise<never> {
  const roots = paths.map((path) => resolve(isFolder(path) ? path : dirname(path)));
  const watcher = watchPaths(roots, {
    ignoreInitial: true,
    followSymlinks: false,
    // WSL sends no events for the drives of Windows.
    usePolling: roots.some((root) => /^\/mnt\/[a-z](\/|$)/.test(root)),
    depth: paths.every(isFolder) ? undefined : 0,
    ignored: (path) => !roots.includes(path) && isSkipped(basename(path)),
  });
  let touched = true;
  let wake = (): void => {};
  const touch = (): void => {
    touched = true;
    wake();
  };
  watcher.on("all", () => [SETTLE_MS, RECHECK_MS].map((delay) => setTimeout(touch, delay)));
  watcher.on("error", (error) => warn(`Some files cannot be watched: ${messageOf(error)}`));
  await new Promise<void>((ready) => watcher.once("ready", ready));

  const onScreen = flags.format === "terminal" && flags.output === undefined;
  const say = (lines: string[]): void =>
    onScreen ? print(`\n${lines.join("\n")}\n`) : warn(lines.join("\n"));
  const clear = (): void => print(process.stdout.isTTY ? CLEAR_SCREEN : "\n");
  let previous: Grade[] | undefined;
  let graded: string | undefined;
  for (;;) {
    if (!touched) await new Promise<void>((resume) => (wake = resume));
    touched = false;
    const content = fingerprint(paths, flags.output);
    if (content === graded) continue;
    graded = content;
    if (onScreen && previous) clear();
    try {
      // A report on a file that has been saved since, or was only half saved, would mislead.
      const isCurrent = (): boolean => fingerprint(paths, flags.output) === content;
      const grades = await gradeAll(onScreen || flags.quick, isCurrent);
      if (!isCurrent()) {
        [graded, touched] = [undefined, true];
        continue;
      }
      const style = terminalStyle(!onScreen);
      const changes = previous ? changesReport(previous, grades, style) : [];
      previous = grades;
      const failsCase = grades.some(({ findings }) => findings.some(({ evidence }) => evidence));
      if (onScreen && !flags.quick && failsCase) {
        say([...changes, style.colours.dim("Looking for the faulty line…")]);
        await gradeAll(false, () => {
          const isShown = isCurrent();
          if (isShown) clear();
          return isShown;
        });
      }
      say([
        ...changes,
        style.colours.dim("Watching. Save a file to check again, or press Ctrl-C to stop."),
      ]);
    } catch (error) {
      // A file may be gone for a moment while it is renamed.
      if (!(error instanceof UserError) || !previous) throw error;
      warn(error.message);
    }
  }
}

function fingerprint(paths: string[], report: string | undefined): string {
  const hash = createHash("sha1");
  try {
    for (const { path, size, read } of paths.flatMap((location) => readPath(location).files)) {
      if (report === undefined || basename(path) !== basename(report))
        hash.update(path).update(size < 1e6 ? read() : String(size));
    }
  } catch (error) {
    hash.update(messageOf(error));
  }
  return hash.digest("hex");
}
