/**
 * Contains a student's program with bubblewrap. `docs/sandbox.md` says what that does and does not
 * stop.
 */

import { execFile } from "node:child_process";
import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { unique } from "../../support/collections.js";
import { isFolder, isInside } from "../../support/system/files.js";
import { isLinux } from "./limits/process-tree.js";

export interface Sandbox {
  program: string;
  /**
   * Folders to keep out of sight even where they lie inside one that programs need, such as /usr.
   */
  secrets: string[];
}

/** bubblewrap itself, and its first process inside. */
export const SANDBOX_PROCESSES = 2;

const SYSTEM = [
  "/usr",
  "/bin",
  "/sbin",
  "/lib",
  "/lib32",
  "/lib64",
  "/etc/alternatives",
  "/etc/ld.so.cache",
];
// No --new-session: it would take away /dev/tty, and the pty is the program's own anyway.
const ISOLATION = [
  "--unshare-all",
  "--die-with-parent",
  "--cap-drop",
  "ALL",
  "--hostname",
  "grade",
];

/** The sandbox, or why there is none here. */
export async function findSandbox(secrets: string[]): Promise<Sandbox | { unavailable: string }> {
  if (!isLinux) return { unavailable: "it needs Linux" };
  const program = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder || "/", "bwrap"))
    .find((path) => existsSync(path));
  if (program === undefined) return { unavailable: "bubblewrap is not installed" };
  const sandbox = { program, secrets: secrets.filter(isFolder).map((path) => realpathSync(path)) };
  const [, ...args] = sandboxed(sandbox, ["/bin/sh", "-c", ":"], []);
  const failure = await new Promise<string | undefined>((resolve) =>
    execFile(program, args, { env: {} }, (error, _, stderr) =>
      resolve(
        error ? stderr.split("\n")[0] || `it ended with ${error.code ?? error.signal}` : undefined,
      ),
    ),
  );
  return failure ? { unavailable: `bubblewrap does not work here (${failure})` } : sandbox;
}

/**
 * A command that sees only the system's folders and `readable`, and can write only in `workFolder`.
 */
export function sandboxed(
  { program, secrets }: Sandbox,
  command: string[],
  readable: string[],
  workFolder?: string,
): string[] {
  const system = SYSTEM.filter((path) => existsSync(path));
  const links = system.filter((path) => lstatSync(path).isSymbolicLink());
  const shown = unique([...system, ...readable]).filter((path) => !links.includes(path));
  const masked = unique(secrets).filter(
    (secret) => shown.some((path) => isInside(path, secret)) && !shown.includes(secret),
  );
  const needsMount = (path: string): boolean =>
    masked.some((secret) => isInside(secret, path)) ||
    ![...shown, ...links].some((other) => other !== path && isInside(other, path));
  const mounts = [
    ...shown.filter(needsMount).map((path) => ({ path, args: ["--ro-bind", path, path] })),
    ...masked.map((path) => ({ path, args: ["--tmpfs", path] })),
  ];
  return [
    program,
    ...ISOLATION,
    ...links.flatMap((path) => ["--symlink", readlinkSync(path), path]),
    // Outer folders first, so that what lies within them is laid on top.
    ...mounts.sort((a, b) => a.path.length - b.path.length).flatMap(({ args }) => args),
    ...["--proc", "/proc", "--dev", "/dev"],
    ...(workFolder === undefined ? [] : writable(workFolder)),
    ...[...masked, "/proc", "/dev", "/"].flatMap((path) => ["--remount-ro", path]),
    "--",
    ...command,
  ];
}

/** Locks between processes are files in /dev/shm. There they count as the program's own do. */
function writable(workFolder: string): string[] {
  const places = [workFolder, "/dev/shm"];
  return [...places.flatMap((place) => ["--bind", workFolder, place]), "--chdir", workFolder];
}
