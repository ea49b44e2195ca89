/** Which files of its folder a suite gets. Only those that it names, since the rest may be secret. */

import { basename, dirname, extname } from "pathe";
import type { Suite } from "../model/course/suite.js";
import type { StoredFile } from "../model/files.js";
import { decodeText } from "./decode.js";
import { indexOfWhole } from "./whole-text.js";

const SOURCE = /\.(py|[cm]?[jt]s)$/i;
const IMPORTING = /^.*\b(import|from|require|mock|pytest_plugins)\b.*$/gm;

export function filesUsedBy({
  path,
  source,
  neighbours,
}: Pick<Suite, "path" | "source" | "neighbours">): StoredFile[] {
  const isAbove = (folder: string): boolean => folder === "." || path.startsWith(`${folder}/`);
  const isUnnamed = ({ path: own }: StoredFile): boolean =>
    (basename(own) === "conftest.py" && path.endsWith(".py") && isAbove(dirname(own))) ||
    basename(own) === `${basename(path)}.snap` ||
    basename(own) === "__init__.py";
  const used = new Set(neighbours.filter(isUnnamed));
  const textOf = (file: StoredFile): string =>
    SOURCE.test(file.path) ? decodeText(file.read()) : "";
  const pending = [source, ...[...used].map(textOf)];
  for (let text = pending.pop(); text !== undefined; text = pending.pop()) {
    const imports = text.match(IMPORTING)?.join("\n") ?? "";
    for (const file of neighbours.filter((each) => !used.has(each))) {
      const [top = ""] = file.path
        .split("/")
        .slice(0, -1)
        .filter((_, depth, all) => !isAbove(all.slice(0, depth + 1).join("/")));
      const isImported = /\.json$/.test(file.path) || SOURCE.test(file.path);
      const isNamed =
        indexOfWhole(text, basename(file.path)) >= 0 ||
        (isImported && indexOfWhole(imports, basename(file.path, extname(file.path))) >= 0) ||
        (top !== "" && holdsFolder(text, top));
      // Another folder may hold a secret file of the same name.
      if (!isNamed || (top !== "" && indexOfWhole(text, top) < 0)) continue;
      used.add(file);
      pending.push(textOf(file));
    }
  }
  return neighbours.filter((file) => used.has(file));
}

/** As in `f"data/{name}.txt"` or `join("data", name)`. A path that is written out names only its file. */
function holdsFolder(text: string, folder: string): boolean {
  const name = folder.replace(/\W/g, "\\$&");
  return new RegExp(`["'\`/]${name}(["'\`]|/[\\w./-]*([{$%*]|(?<![\\w])["'\`]))`).test(text);
}
