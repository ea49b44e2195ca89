import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import {
  commonFolder,
  fixtureFolder,
  providedFolder,
  referenceFolder,
  specFolder,
} from "../course/course-files.js";
import { editorSchemas } from "../course/write/editor-schemas.js";
import { UserError } from "../model/errors.js";
import type { StoredFile } from "../model/files.js";
import type { Language } from "../model/language.js";
import { textFile } from "../support/content.js";
import { decodeText } from "../support/decode.js";
import { displayPath, filesUnder, writeWithFolders } from "../support/system/files.js";
import { packageRoot } from "../support/system/installation.js";

/** Stands for the id in the template's paths and text. */
const PLACEHOLDER = "__id__";

/**
 * Writes a working assignment from the template, and returns the paths of the files that are its
 * own.
 */
export function createAssignment(course: string, id: string, language: Language): string[] {
  if (!/^[a-z][a-z0-9_-]*$/.test(id))
    throw new UserError(
      `"${id}" cannot be an id. Start with a letter, and use lower-case letters, digits, - and _.`,
    );
  const taken = [specFolder, fixtureFolder, referenceFolder]
    .map((folderOf) => folderOf(course, id))
    .find((folder) => existsSync(folder));
  if (taken) throw new UserError(`${displayPath(taken)} is already there, so nothing was written.`);

  const template = (name: string): StoredFile[] =>
    filesUnder(join(specFolder(packageRoot, "_template"), name));
  const own = [...template("common"), ...template(language.id)].map(({ path, read }) =>
    textFile(path.replaceAll(PLACEHOLDER, id), decodeText(read()).replaceAll(PLACEHOLDER, id)),
  );
  const [common, provided] = [commonFolder(""), specFolder("", id)].map((spec) =>
    providedFolder(spec, language.id),
  ) as [string, string];
  const shared = [
    ...filesUnder(join(packageRoot, common), `${common}/`),
    ...editorSchemas(),
    ...(language.editorFiles?.(relative(course, referenceFolder(course, id)), [common, provided]) ??
      []),
  ];
  for (const { path, read } of [...own, ...shared]) {
    if (!existsSync(join(course, path))) writeWithFolders(join(course, path), read());
  }
  return own.map(({ path }) => displayPath(join(course, path)));
}
