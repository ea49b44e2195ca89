import { execaSync } from "execa";
import { UserError } from "../../model/errors.js";

/** A user for programs to run as, where there is no sandbox to keep them from the course. */
export interface Account {
  uid: number;
  gid: number;
}

export function findAccount(name: string): Account {
  // Elsewhere node-pty ignores the user, and programs would run as root in silence.
  if (process.platform !== "linux") throw new UserError("--run-as works only on Linux.");
  if (process.getuid?.() !== 0) throw new UserError("--run-as works only for root.");
  const [uid = 0, gid = 0] = ["-u", "-g"].map((flag) =>
    Number(execaSync("id", [flag, "--", name], { reject: false }).stdout),
  );
  if (!uid) throw new UserError(`--run-as needs a user other than root, and "${name}" is not one.`);
  // Children would otherwise keep root's other groups.
  process.setgroups?.([]);
  return { uid, gid };
}
