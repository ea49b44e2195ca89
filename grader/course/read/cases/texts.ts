/** Reads what stands for a text: output, input, a message, or a file of `given` or `writes`. */

import { isScalar, isSeq } from "yaml";
import type { Case, Step } from "../../../model/course/case.js";
import {
  type Content,
  type Expected,
  isMatcher,
  type Matcher,
} from "../../../model/values/expected.js";
import { textValue } from "../../../model/values/value.js";
import { attempt } from "../../../support/attempt.js";
import { contentOf } from "../../../support/content.js";
import { decodeText } from "../../../support/decode.js";
import { nearest } from "../../../support/words.js";
import type { KeyPath, YamlFile, YamlNode } from "../../yaml/yaml-file.js";
import { oneOf, readContains, readExpected } from "../values.js";

const MOST_BYTES = 20_000_000;

/** A text as written or from its `!file`, or else a matcher of texts. */
export function readText(
  file: YamlFile,
  node: YamlNode | undefined,
  describe?: string,
): string | Matcher {
  const content = readContent(file, node, describe);
  if (typeof content === "string" || "kind" in content) return content;
  if (node) file.reportNode(node, "This must be text, and is not.");
  return "";
}

export function readPlainText(file: YamlFile, node: YamlNode | undefined): string {
  const text = readText(file, node);
  if (typeof text === "string") return text;
  if (node)
    file.reportNode(
      node,
      `Input cannot be ${node.tag}. Write the text itself, or !file and its path.`,
    );
  return "";
}

export function asExpected(text: string | Matcher): Expected {
  return typeof text === "string" ? textValue(text) : text;
}

export function readGiven(file: YamlFile, paths: KeyPath[]): Case["given"] {
  const given: Case["given"] = {};
  for (const [name, path] of filesAt(file, paths)) {
    const content = readContent(file, file.nodeAt(path));
    if (typeof content === "string" || "base64" in content) given[name] = content;
    else file.report(path, "A given file needs its text, or !file and its path.");
  }
  return given;
}

export function readWrites(file: YamlFile, paths: KeyPath[], describe?: string): Step["writes"] {
  return Object.fromEntries(
    filesAt(file, paths).map(([name, path]) => [
      name,
      readContent(file, file.nodeAt(path), describe),
    ]),
  );
}

/** A file by its path from the fixture's folder. `node` is what names it. */
export function readDataFile(file: YamlFile, node: YamlNode, name: string): Content {
  const { read, filesUnder, displayPath } = file.course;
  const path = `${file.folder}/${name}`;
  const bytes = attempt(() => read(path));
  if (!bytes) {
    const paths = filesUnder(file.folder).map((each) => each.path);
    const guess = nearest(name, paths);
    const remedy = guess ? ` Did you mean "${guess}"?` : "";
    file.reportNode(node, `There is no file ${displayPath(path)}.${remedy}`);
    return "";
  }
  if (bytes.length > MOST_BYTES) {
    file.reportNode(node, `${displayPath(path)} is over 20 MB. Use a smaller file.`);
    return "";
  }
  const content = contentOf(bytes);
  // However the instructor's editor saved it.
  const result = typeof content === "string" ? decodeText(bytes) : content;
  file.included.push(result);
  return result;
}

/** Each file's name, and where its content stands. */
function filesAt(file: YamlFile, paths: KeyPath[]): [string, KeyPath][] {
  return paths.map((path) => {
    const name = String(path.at(-1));
    const isInside =
      /^[^/\\]/.test(name) && !name.split(/[/\\]/).includes("..") && !name.endsWith("/");
    if (!isInside)
      file.reportKey(path, "Name a file within the working folder, such as data/in.csv.");
    const steps = name.split("/").filter((step) => step !== "" && step !== ".");
    return [steps.join("/"), path];
  });
}

function readContent(
  file: YamlFile,
  node: YamlNode | undefined,
  describe?: string,
): Content | Matcher {
  if (!node) return "";
  const source = isScalar(node) ? (node.source ?? String(node.value)) : undefined;
  if (source !== undefined && !node.tag?.match(/^!\w/)) return source;
  if (node.tag === "!base64") return { base64: source ?? "" };
  if (node.tag === "!file") return readDataFile(file, node, source ?? "");
  const choice = (item: unknown): Expected =>
    asExpected(readText(file, file.resolve(item), describe));
  const matcher =
    node.tag === "!oneOf" && isSeq(node)
      ? oneOf(file, node, node.items.map(choice))
      : node.tag === "!contains"
        ? readContains(file, node, (each) => readPlainText(file, each))
        : readExpected(file, node, describe);
  if (isMatcher(matcher) && matcher.kind !== "unordered") return matcher;
  // A pattern that is not valid has been reported already.
  if (matcher.kind !== "none")
    file.reportNode(
      node,
      "This must be text, or one of !contains, !oneOf, !regex, !any and !file.",
    );
  return "";
}
