import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { StoredFile } from "../../model/files.js";
import { textFile } from "../../support/content.js";
import { filesUnder } from "../../support/system/files.js";
import { packageFolder } from "../../support/system/installation.js";
import { BUNDLED_LIBRARIES, CHECKING_OPTIONS, META_TYPES } from "./code.js";

const TYPES = ".grade/types";

/** What lets an editor agree with the grader's type check, with nothing installed. */
export function editorFiles(folder = ".", helperFolders: string[] = []): StoredFile[] {
  const from = (path: string): string => `./${posix.relative(folder, path)}`;
  const paths = Object.fromEntries(
    BUNDLED_LIBRARIES.map((name) => [name, [from(`${TYPES}/${name}.d.ts`)]]),
  );
  const rootDirs = helperFolders.length > 0 ? [".", ...helperFolders.map(from)] : undefined;
  const tsconfig = {
    compilerOptions: {
      ...CHECKING_OPTIONS,
      typeRoots: [from(TYPES)],
      types: ["node"],
      paths,
      rootDirs,
    },
    include: ["**/*", from(`${TYPES}/meta.d.ts`)],
  };
  return [
    textFile(posix.join(folder, "tsconfig.json"), `${JSON.stringify(tsconfig, null, 2)}\n`),
    textFile(posix.join(folder, "package.json"), '{ "private": true, "type": "module" }\n'),
    ...typeFiles().map((file) => ({ ...file, path: `${TYPES}/${file.path}` })),
  ];
}

/** The types of Node and of the bundled libraries. */
export function typeFiles(): StoredFile[] {
  const typesOf = (name: string): string =>
    readFileSync(join(packageFolder(`@types/${name}`), "index.d.ts"), "utf8");
  return [
    textFile("meta.d.ts", `${META_TYPES}\n`),
    ...BUNDLED_LIBRARIES.map((name) => textFile(`${name}.d.ts`, typesOf(name))),
    ...filesUnder(packageFolder("@types/node"), "node/"),
  ];
}
