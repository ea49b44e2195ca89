import { once } from "node:events";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { needs } from "../../../testing/needs.js";
import { isLinux, killTree, membersFromProc, membersFromPs } from "./process-tree.js";

const BUSY = "while (process.cpuUsage().user < 1.1e6); fs.writeSync(1, 'busy'); for (;;);";

test("each reading tells a busy child from its sleeping parent", async () => {
  needs("ps");
  const shell = execa("sh", ["-c", '"$0" -e "$1"; :', process.execPath, BUSY], { reject: false });
  const pid = shell.pid as number;
  onTestFinished(() => killTree(pid));
  await once(shell.stdout, "data");
  for (const read of isLinux ? [membersFromProc, membersFromPs] : [membersFromPs]) {
    const [parent, child, ...others] = read(pid);
    expect([parent?.state[0], child?.state[0], others]).toEqual(["S", "R", []]);
    expect(child?.cpuSeconds).toBeGreaterThanOrEqual(1);
    expect(child?.memoryKb).toBeGreaterThan(1000);
  }
});
