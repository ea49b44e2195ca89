/** A function of 500 lines, all of which run, and which no small edit mends. */

import { join } from "node:path";
import { writeWithFolders } from "../grader/support/system/files.js";
import { newFolder, SANDBOX_ON, type SetUp, timeGrade } from "./measure.js";

const STEPS = Array.from({ length: 250 }, (_, index) => index + 2);

const SOURCES = {
  py: `def mix(n):\n    total = 0\n${STEPS.map((n) => `    if n + total > ${n}:\n        total = (total + n * ${n}) % 1009\n`).join("")}    return total\n`,
  ts: `function mix(n: number): number {\n  let total = 0;\n${STEPS.map((n) => `  if (n + total > ${n})\n    total = (total + n * ${n}) % 1009;\n`).join("")}  return total;\n}\n`,
};

const CASES = [
  [300, 71113],
  [412, 52207],
  [555, 90431],
  [901, 13669],
].map(([n, result]) => `  - { args: [${n}], returns: ${result} }\n`);

export function longProgram(extension: keyof typeof SOURCES): SetUp {
  const files = {
    "specs/mix/assignment.yaml":
      "version: 1\ntitle: Mix\nfiles: [mix]\nparts: [{ id: main, points: 10 }]\n",
    "fixtures/mix/main.yaml": `call: mix\ncases:\n${CASES.join("")}`,
    [`work/mix.${extension}`]: SOURCES[extension],
  };
  return (checkout) => {
    const course = newFolder();
    for (const [path, text] of Object.entries(files)) writeWithFolders(join(course, path), text);
    const args = [join(course, "work"), "--course", course, ...SANDBOX_ON];
    return { time: () => timeGrade(checkout, args, { prints: "returns the wrong value" }) };
  };
}
