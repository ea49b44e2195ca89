/** Reads a value from its YAML, which knows `2.0` from `2` and `1` from `"1"` as data would not. */

import { isMap, isScalar, isSeq, type Scalar } from "yaml";
import {
  ANYTHING,
  type Expected,
  isLiteral,
  isSameLiteral,
  type Literal,
} from "../../model/values/expected.js";
import { instantOf, NONE, textValue } from "../../model/values/value.js";
import type { YamlFile, YamlNode } from "../yaml/yaml-file.js";
import { isPattern } from "./field-schemas.js";

const INTEGER = /^([-+]?\d+|0x[\da-fA-F]+|0o[0-7]+)$/;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(\.\d{1,6})? ?(Z|[-+]\d\d:\d\d)?)?$/;
const SPECIAL_FLOATS: Record<string, string> = {
  ".nan": "NaN",
  ".inf": "Infinity",
  "-.inf": "-Infinity",
};

/** `describe` gives the words for any regular expression in it. */
export function readExpected(
  file: YamlFile,
  node: YamlNode | undefined,
  describe?: string,
): Expected {
  if (node === undefined) return NONE;
  if (node.tag === "!contains") return readContains(file, node);
  const read = (member: unknown): Expected => readExpected(file, file.resolve(member), describe);
  const exact = node.tag?.match(/^!\w/) ? ({ exact: true } as const) : {};
  if (isMap(node)) {
    const entries = node.items.map(({ key, value }) => ({ key: read(key), value: read(value) }));
    return { kind: node.tag === "!map" ? "map" : "dict", entries, ...exact };
  }
  if (!isSeq(node)) return readScalar(file, node, describe);
  const items = node.items.map(read);
  if (node.tag === "!oneOf") return oneOf(file, node, items);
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
      "A matcher, such as !any or !regex, can be expected, but cannot be given to a program.",
    );
  return NONE;
}

export function oneOf(file: YamlFile, node: YamlNode, items: Expected[]): Expected {
  if (items.length === 0) file.reportNode(node, "!oneOf needs something to choose from.");
  return { kind: "oneOf", items };
}

/** Each piece is its text as written, so `7.50` keeps its 0. */
export function readContains(
  file: YamlFile,
  node: YamlNode,
  textOfFile: (node: YamlNode) => string = () => "",
): Expected {
  const nodes = isSeq(node) ? node.items.map((item) => file.resolve(item)) : [node];
  const pieces = nodes.map((each) => {
    if (each?.tag === "!file") return textOfFile(each);
    return isScalar(each) && (each === node || !each.tag?.match(/^!\w/)) ? (each.source ?? "") : "";
  });
  if (pieces.length === 0 || pieces.some((piece) => piece.trim() === ""))
    file.reportNode(
      node,
      '!contains needs a text to look for, or a list of them: !contains ["Total", "12"].',
    );
  return { kind: "contains", pieces };
}

function readScalar(file: YamlFile, node: Scalar, describe?: string): Expected {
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
      return isPattern(source.replace(/^(\(\?[ims]+\))*/, ""))
        ? { kind: "regex", source, ...(describe && { describe }) }
        : refuse("This is not a valid regular expression.");
    case "!date": {
      const text = dateText(source);
      return text
        ? { kind: "date", text, exact: true }
        : refuse(
            "!date goes before a day or a time that exists, as in 2026-03-01 or 2026-03-01 14:30.",
          );
    }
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
      return refuse(
        `${node.tag} cannot stand for a value. It gives the content of a file, or input or output.`,
      );
  }
  const { value } = node;
  if (typeof value === "boolean") return { kind: "boolean", value };
  if (typeof value === "number")
    return INTEGER.test(source) && !node.tag?.endsWith("float")
      ? integer(source)
      : { kind: "float", text: String(value) };
  return value === null ? NONE : textValue(String(value));
}

/** In the one form that every language reads. */
function dateText(source: string): string | undefined {
  const [, day = "", minute, second = ":00", fraction = "", zone = ""] = DATE.exec(source) ?? [];
  const time = `T${minute}${second}${fraction ? fraction.padEnd(7, "0") : ""}${zone.replace("Z", "+00:00")}`;
  const text = minute ? day + time : day;
  // The 30th of February would be taken for a day in March.
  return !Number.isNaN(instantOf(text)) && new Date(day).toISOString().startsWith(day)
    ? text
    : undefined;
}

function integer(source: string): { kind: "int"; text: string } {
  return { kind: "int", text: String(BigInt(source)) };
}
