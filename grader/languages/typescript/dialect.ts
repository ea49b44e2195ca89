import type { Dialect, RuntimeMistake } from "../../model/dialect.js";
import { instantOf, isNumeric, type Shape } from "../../model/values/value.js";
import { unique } from "../../support/collections.js";
import { isType } from "./types.js";

const MISTAKES: RuntimeMistake[] = [
  {
    error: "ReferenceError",
    message: /^Must call super/,
    advice: "Call `super(…)` first in the constructor.",
  },
  {
    error: "ReferenceError",
    message: /./,
    advice: "Declare the name, and give it a value, before this line runs.",
    mayBeMeant: true,
  },
  {
    error: "TypeError",
    message: /^Assignment to constant variable/,
    advice: "Declare the variable with `let`, since its value changes.",
  },
  {
    error: "TypeError",
    message: /^Class constructor .* without 'new'/,
    advice: "Put `new` before the name of the class.",
  },
  {
    error: "TypeError",
    message:
      /^(Math|Number|String|Array|Object|JSON|console|assert|\w*Error)\.\w+ is not a function| is not a constructor$/,
    advice: "Check that the name is spelt correctly.",
  },
];

export const dialect: Dialect = {
  spellings: (name) => unique([camelCase(name), name]),
  notation,
  kindName,
  showSignature,
  showType: (type) => type,
  isType,
  modulePath: (module) =>
    module.replace(/^node:|^(\.+\/)+|\.[mc]?[jt]s$/g, "").replaceAll(".", "/"),
  main: "main",
  initialiser: "constructor",
  authorVariables: ["author", "__author__"],
  prompts: ["> ", "... "],
  commands: ["node", "npx", "npm", "tsx", "ts-node", "deno", "bun"],
  idioms: {
    assertion: "assert(condition)",
    guard: "if (isMain(import.meta.url)) { main(); }",
    author: 'export const author = "…";',
    comment: "/** … */",
    print: "console.log",
    input: "input",
    raise: "throw",
    exit: "process.exit(…)",
  },
  advice: {
    commentPlace: "It goes just above the function.",
    stillListening: "If it opens a `readline` interface, close it at the end.",
    neverSettles: "That is a promise that never settles. Check that every path resolves it.",
    throwErrors: "What is thrown should be an `Error`.",
    noDefaultExport: "Import its functions by name, between braces.",
  },
  mistakes: MISTAKES,
  habits: {
    var: { problem: "is an outdated way to declare a variable", advice: "Use `let` or `const`." },
    "loose-equality": {
      problem: "converts values before it compares them",
      advice: "Use `===` and `!==`.",
    },
  },
};

export function camelCase(name: string): string {
  return name.replace(/(?<=[a-z0-9])_([a-z0-9])/g, (_, letter: string) => letter.toUpperCase());
}

function showSignature(
  ...[name, params, returns, path]: Parameters<Dialect["showSignature"]>
): string {
  if (/js$/i.test(path)) {
    const tags = params.map((param) => `@param {${param.type}} ${param.name} `);
    return `/** ${tags.join("")}@returns {${returns}} */`;
  }
  const list = params.map((param) => `${param.name}: ${param.type}`).join(", ");
  const method = name.split(".")[1];
  if (method === dialect.initialiser) return `${method}(${list})`;
  return `${method ?? `function ${name}`}(${list}): ${returns}`;
}

function notation(value: Shape<string>): string {
  if (value.kind === "string") return JSON.stringify(value.text);
  if (value.kind === "boolean") return String(value.value);
  if (value.kind === "int")
    return Number.isSafeInteger(Number(value.text)) ? value.text : `${value.text}n`;
  if (value.kind === "date")
    return `new Date("${new Date(instantOf(value.text)).toISOString().replace("T00:00:00.000Z", "")}")`;
  if ("text" in value) return String(Number(value.text));
  if ("items" in value) {
    const list = `[${value.items.join(", ")}]`;
    return value.kind === "set" ? `new Set(${list})` : list;
  }
  if (!("entries" in value)) return value.kind === "null" ? "null" : "undefined";
  if (value.kind === "map")
    return `new Map([${value.entries.map((entry) => `[${entry.key}, ${entry.value}]`).join(", ")}])`;
  const members = value.entries.map(
    (entry) => `${entry.key.replace(/^"(\w+)"$/, "$1")}: ${entry.value}`,
  );
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}

function kindName(kind: Shape<unknown>["kind"]): string {
  if (isNumeric({ kind })) return "a number";
  if (kind === "list" || kind === "tuple" || kind === "array") return "a list";
  if (kind === "dict" || kind === "object") return "an object";
  if (kind === "set" || kind === "map") return kind === "set" ? "a `Set`" : "a `Map`";
  if (kind === "date") return "a `Date`";
  if (kind === "string" || kind === "boolean") return `a ${kind}`;
  return kind === "null" ? "`null`" : "`undefined`";
}
