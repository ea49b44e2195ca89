import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { filesUnder } from "../support/system/files.js";
import { packageRoot } from "../support/system/installation.js";

test("only whole pages and spreadsheets need Node", async () => {
  const folder = join(packageRoot, "grader/report");
  const needing: string[] = [];
  for (const { path } of filesUnder(folder).filter((file) =>
    /(?<!\.test)\.tsx?$/.test(file.path),
  )) {
    const { metafile } = await build({
      entryPoints: [join(folder, path)],
      bundle: true,
      packages: "external",
      platform: "node",
      metafile: true,
      write: false,
    });
    const modules = Object.values(metafile.inputs).flatMap(({ imports }) => imports);
    // The CSV packages use Buffer.
    if (modules.some((module) => /^(node:|csv-)/.test(module.path))) needing.push(path);
  }
  expect(needing.filter((path) => !/^(system|gradebook)\//.test(path))).toEqual([
    "csv.ts",
    "html/page.tsx",
    "term/formats.tsx",
  ]);
});
