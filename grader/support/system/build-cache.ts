import { existsSync, readFileSync } from "node:fs";
import { attempt } from "../attempt.js";
import { writeAtomically } from "./files.js";
import { builtFile } from "./installation.js";

/** For what takes seconds to make, and is the same each time. A read-only install is only slower. */
export async function keptWithBuild(
  name: string,
  make: () => Promise<Uint8Array>,
): Promise<Uint8Array> {
  const path = builtFile(`${name}.cache`);
  if (existsSync(path)) return readFileSync(path);
  const bytes = await make();
  attempt(() => writeAtomically(path, bytes));
  return bytes;
}
