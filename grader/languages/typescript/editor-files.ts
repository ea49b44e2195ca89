import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { StoredFile } from "../../model/submission.js";
import { filesUnder, textFile } from "../../support/files.js";
import { packageFolder } from "../../support/installation.js";
import { BUNDLED_LIBRARIES, CHECKING_OPTIONS, META_TYPES } from "./code.js";

const TYPES = ".grade/types";

/** What lets an editor agree with the grader's type check, with nothing installed. */
export function editorFiles(): StoredFile[] {
  const paths = Object.fromEntries(BUNDLED_LIBRARIES.map((name) => [name, [`./${TYPES}/${name}.d.ts`]]));
  const tsconfig = {
    compilerOptions: { ...CHECKING_OPTIONS, typeRoots: [`./${TYPES}`], types: ["node"], paths },
    include: ["**/*", `${TYPES}/meta.d.ts`],
  };
  const libraryTypes = (name: string): string =>
    readFileSync(join(packageFolder(`@types/${name}`), "index.d.ts"), "utf8");
  return [
    textFile("tsconfig.json", `${JSON.stringify(tsconfig, null, 2)}\n`),
    textFile("package.json", '{ "private": true, "type": "module" }\n'),
    textFile(`${TYPES}/meta.d.ts`, `${META_TYPES}\n`),
    ...BUNDLED_LIBRARIES.map((name) => textFile(`${TYPES}/${name}.d.ts`, libraryTypes(name))),
    ...filesUnder(packageFolder("@types/node"), `${TYPES}/node/`),
  ];
}
