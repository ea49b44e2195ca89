/** Reads a value from its YAML, which knows `2.0` from `2` and `1` from `"1"` as data would not. */

import { isMap, isSeq, type Scalar } from "yaml";
import {
  ANYTHING,
  type Expected,
  isLiteral,
  isSameLiteral,
  type Literal,
} from "../../model/values/expected.js";
import { NONE, textValue } from "../../model/values/value.js";
import type { YamlFile, YamlNode } from "../yaml/yaml-file.js";
import { isPattern } from "./field-schemas.js";

const INTEGER = /^([-+]?\d+|0x[\da-fA-F]+|0o[0-7]+)$/;
const SPECIAL_FLOATS: Record<string, string> = {
  ".nan": "NaN",
  ".inf": "Infinity",
  "-.inf": "-Infinity",
};

export function readExpected(file: YamlFile, node: YamlNode | undefined): Expected {
  if (node === undefined) return NONE;
  const read = (member: unknown): Expected => readExpected(file, file.resolve(member));
  const exact = node.tag?.match(/^!\w/) ? ({ exact: true } as const) : {};
  if (isMap(node)) {
    const entries = node.items.map(({ key, value }) => ({ key: read(key), value: read(value) }));
    return { kind: node.tag === "!map" ? "map" : "dict", entries, ...exact };
  }
  if (!isSeq(node)) return readScalar(file, node);
  const items = node.items.map(read);
  if (node.tag === "!unordered") return { kind: "unordered", items };
  if (node.tag !== "!set")
    return { kind: node.tag === "!tuple" ? "tuple" : "list", items, ...exact };
  const distinct = items.filter(
    (item, index) =>
      !isLiteral(item) || items.findIndex((other) => isSameLiteral(item, other)) === index,
  );
  return { kind: "set", items: distinct, ...exact };
}

/** For what is handed to a program, where a matcher would mean nothing. */
export function readLiteral(file: YamlFile, node: YamlNode | undefined): Literal {
  const value = readExpected(file, node);
  if (isLiteral(value)) return value;
  if (node)
    file.reportNode(
      node,
      "!any, !regex and !unordered can be expected, but cannot be given to a program.",
    );
  return NONE;
}

function readScalar(file: YamlFile, node: Scalar): Expected {
  const source = node.source ?? "";
  const refuse = (message: string): Expected => {
    file.reportNode(node, message);
    return NONE;
  };
  switch (node.tag) {
    case "!chars":
      return { kind: "list", items: [...source].map(textValue) };
    case "!any":
      return source === "" ? ANYTHING : refuse("!any stands alone, with nothing after it.");
    case "!null":
    case "!undefined":
      return { kind: node.tag === "!null" ? "null" : "undefined", exact: true };
    case "!regex":
      return isPattern(source)
        ? { kind: "regex", source }
        : refuse("This is not a valid regular expression.");
    case "!int":
      return INTEGER.test(source)
        ? { ...integer(source), exact: true }
        : refuse("!int goes before a whole number.");
    case "!float": {
      const text =
        SPECIAL_FLOATS[source.toLowerCase()] ??
        (source.trim() && !Number.isNaN(Number(source)) && String(Number(source)));
      return text ? { kind: "float", text, exact: true } : refuse("!float goes before a number.");
    }
    case "!file":
    case "!base64":
      return refuse(`${node.tag} stands only for a file of "given" or "writes".`);
  }
  const { value } = node;
  if (typeof value === "boolean") return { kind: "boolean", value };
  if (typeof value === "number")
    return INTEGER.test(source) && !node.tag?.endsWith("float")
      ? integer(source)
      : { kind: "float", text: String(value) };
  return value === null ? NONE : textValue(String(value));
}

function integer(source: string): { kind: "int"; text: string } {
  return { kind: "int", text: String(BigInt(source)) };
}
