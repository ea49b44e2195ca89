/** Reads `given` and `writes`. */

import { isScalar, type Scalar } from "yaml";
import type { Case, Step } from "../../model/course/case.js";
import type { Content, Matcher } from "../../model/values/expected.js";
import { attempt } from "../../support/attempt.js";
import { contentOf } from "../../support/content.js";
import { decodeText } from "../../support/decode.js";
import { nearest } from "../../support/words.js";
import type { KeyPath, YamlFile } from "../yaml/yaml-file.js";
import { readExpected } from "./values.js";

export function readGiven(file: YamlFile, path: KeyPath): Case["given"] {
  const given: Case["given"] = {};
  for (const [name, content] of Object.entries(readWrites(file, path))) {
    if (typeof content === "string" || "base64" in content) given[name] = content;
    else file.report([...path, name], "A given file needs its text, or !file and its path.");
  }
  return given;
}

export function readWrites(file: YamlFile, path: KeyPath): Step["writes"] {
  return Object.fromEntries(
    file.keysAt(path).map((name) => {
      const isInside =
        /^[^/\\]/.test(name) && !name.split(/[/\\]/).includes("..") && !name.endsWith("/");
      if (!isInside)
        file.reportKey(
          [...path, name],
          "Name a file within the working folder, such as data/in.csv.",
        );
      const steps = name.split("/").filter((step) => step !== "" && step !== ".");
      return [steps.join("/"), contentAt(file, [...path, name])];
    }),
  );
}

function contentAt(file: YamlFile, path: KeyPath): Content | Matcher {
  const node = file.nodeAt(path);
  if (!isScalar(node)) return "";
  const source = node.source ?? "";
  if (node.tag === "!base64") return { base64: source };
  if (node.tag === "!file") return readDataFile(file, node, source);
  const matcher = node.tag && readExpected(file, node);
  return matcher && (matcher.kind === "any" || matcher.kind === "regex") ? matcher : source;
}

function readDataFile(file: YamlFile, node: Scalar, name: string): Content {
  const { read, filesUnder, displayPath } = file.course;
  const folder = file.path.slice(0, file.path.lastIndexOf("/"));
  const bytes = attempt(() => read(`${folder}/${name}`));
  if (!bytes) {
    const paths = filesUnder(folder).map((each) => each.path);
    const guess = nearest(name, paths);
    const remedy = guess ? ` Did you mean "${guess}"?` : "";
    file.reportNode(node, `There is no file ${displayPath(`${folder}/${name}`)}.${remedy}`);
    return "";
  }
  const content = contentOf(bytes);
  // However the instructor's editor saved it.
  const result = typeof content === "string" ? decodeText(bytes) : content;
  file.included.push(result);
  return result;
}
