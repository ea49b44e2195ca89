/** Reads Python source in this process. It needs neither a build nor Python. */

import { join } from "node:path";
import { readSources } from "../languages/python/outline/read.js";
import type { Inspection, InspectionNeeds } from "../model/language.js";
import type { Outline } from "../model/source/outline.js";
import { packageFolder } from "../support/system/installation.js";

type Files = string | Record<string, string>;

const standardModules = "math operator os random string sys turtle typing".split(" ");

export function locateWasm(name: string): string {
  return join(packageFolder(name.replace(".wasm", "")), name);
}

/** The first file is the entry. A text alone is `main.py`. */
export function inspect(files: Files, needs: Partial<InspectionNeeds> = {}): Promise<Inspection> {
  const entries = Object.entries(typeof files === "string" ? { "main.py": files } : files);
  const sources = entries.map(([path, text]) => ({ path, text, provided: false }));
  const all = { typeCheck: false, replaceable: [], ...needs };
  return readSources(sources, [sources[0].path], all, { standardModules, locateWasm });
}

export async function outlineOf(files: Files, needs?: Partial<InspectionNeeds>): Promise<Outline> {
  return (await inspect(files, needs)).outline();
}
