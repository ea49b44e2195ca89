import type { Dialect } from "../../model/dialect.js";
import type { Shape } from "../../model/values/value.js";
import { unique } from "../../support/collections.js";
import { MISTAKES } from "./mistakes.js";
import { isType, showType } from "./types.js";

const KIND_NAMES: Partial<Record<Shape<unknown>["kind"], string>> = {
  boolean: "a `bool`",
  int: "an `int`",
  float: "a `float`",
  string: "a string",
  date: "a date",
  list: "a list",
  tuple: "a tuple",
  set: "a set",
  dict: "a dictionary",
  map: "a dictionary",
};

export const dialect: Dialect = {
  spellings: (name) => unique([name, snakeCase(name)]),
  notation,
  kindName: (kind) => KIND_NAMES[kind] ?? "`None`",
  showType,
  isType,
  showSignature(name, params, returns) {
    const [owner, method] = name.split(".");
    const list = params.map((param) => `${param.name}: ${showType(param.type)}`);
    return `def ${method ?? owner}(${[...(method ? ["self"] : []), ...list].join(", ")}) -> ${showType(returns)}:`;
  },
  modulePath: (module) => module.replace(/^\.+/, "").replaceAll(".", "/"),
  main: "main",
  initialiser: "__init__",
  authorVariables: ["author", "__author__"],
  prompts: [">>> ", "... "],
  commands: ["python", "py"],
  idioms: {
    assertion: "assert condition",
    guard: 'if __name__ == "__main__": main()',
    author: '__author__ = "…"',
    comment: '"""docstring"""',
    print: "print",
    input: "input",
    raise: "raise",
    exit: "sys.exit(…)",
  },
  advice: { commentPlace: "It must be the very first statement inside the function." },
  mistakes: MISTAKES,
  habits: {
    var: {
      problem: "lets one function change what the others rely on",
      advice: "Pass the value in, and return the new one.",
    },
    "loose-equality": {
      problem: "is not the way to make this comparison",
      advice: "Compare values with `==`.",
    },
  },
};

/** A class keeps its capitals. */
function snakeCase(name: string): string {
  if (/^[A-Z]/.test(name)) return name;
  return name.replace(/(?<=[a-z0-9])[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}

function notation(value: Shape<string>): string {
  if (value.kind === "string") return JSON.stringify(value.text);
  if (value.kind === "boolean") return value.value ? "True" : "False";
  if (value.kind === "date") return showDate(value.text);
  if ("text" in value) return value.kind === "int" ? value.text : showFloat(Number(value.text));
  if ("entries" in value)
    return `{${value.entries.map((entry) => `${entry.key}: ${entry.value}`).join(", ")}}`;
  if (!("items" in value)) return "None";
  const items = value.items.join(", ");
  if (value.kind === "tuple") return `(${items}${value.items.length === 1 ? "," : ""})`;
  if (value.kind === "set") return items === "" ? "set()" : `{${items}}`;
  return `[${items}]`;
}

function showDate(text: string): string {
  const numbers = text.split(/[-T:]/).map(Number);
  if (!/^[\d-]+(T[\d:]+)?$/.test(text)) return `datetime.fromisoformat("${text}")`;
  return `${text.includes("T") ? "datetime" : "date"}(${numbers.join(", ")})`;
}

function showFloat(value: number): string {
  if (Number.isNaN(value)) return 'float("nan")';
  if (!Number.isFinite(value)) return `float("${value < 0 ? "-" : ""}inf")`;
  return /^-?\d+$/.test(String(value)) ? `${value}.0` : String(value);
}
