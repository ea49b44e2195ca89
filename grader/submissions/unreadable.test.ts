import { expect, test } from "vitest";
import { gradeCommand } from "../testing/cli.js";
import { folderWith } from "../testing/folders.js";

const folder = () =>
  folderWith({
    "specs/hw/assignment.yaml": "version: 1\ntitle: T\nfiles: [hw]\nparts: [{ id: f, points: 1 }]",
    "fixtures/hw/f.yaml": "cases: [{ call: f, returns: 1 }]",
    "class/ann/hw.js": "const f = () => 1;",
    "class/bob/hw.js": "const f = () => 1;",
    "class/cy/hw.ipynb": "{}",
    "class/di/Screenshot 1.PNG": "",
    "class/ed/hw.java": "class Hw {}",
  });

test.each(["class/cy", "class/cy/hw.ipynb"])(
  "%s is no work, and the notebook is named",
  async (path) => {
    const { stderr, exitCode } = await gradeCommand([path], folder());
    expect(exitCode).toBe(2);
    expect(stderr).toMatch(/no work was found\.\s+`?hw\.ipynb`? is a notebook/);
    expect(stderr).not.toContain("-a <id>");
  },
);

test("a class's rows name what could not be read", async () => {
  const { stdout } = await gradeCommand(["class"], folder());
  expect(stdout).toMatch(/cy +no work found: `?hw\.ipynb`? is a notebook/);
  expect(stdout).toMatch(/di +no work found: `?Screenshot 1\.PNG`? is a picture/);
  const csv = await gradeCommand(["class", "-f", "csv"], folder());
  expect(csv.stdout).toMatch(/^ed,hw,,no work,.*hw\.java/m);
});
