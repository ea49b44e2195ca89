import { type Document, isPair, type Scalar, visit, type YAMLError } from "yaml";
import { explainTag } from "./tags.js";

interface Trap {
  offset: number;
  message: string;
  /** The file cannot be turned into data. */
  fatal?: boolean;
}

/** Finds YAML that is valid, or nearly, but would lose some of the author's text. */
export function findTraps(document: Document, text: string): Trap[] {
  const traps: Trap[] = [];
  const anchors = new Set<string>();
  visit(document, {
    Alias(_key, alias) {
      if (anchors.has(alias.source)) return;
      const message = "Text that starts with * must be in quotes, or YAML reads it as an alias.";
      traps.push({ offset: alias.range?.[0] ?? 0, message, fatal: true });
    },
    Value(key, node, ancestors) {
      if (node.anchor) anchors.add(node.anchor);
      if (!("type" in node) || key === "key") return;
      const parent = ancestors.at(-1);
      const trap = scalarTrap(node, isPair(parent) ? String(parent.key) : undefined, text);
      if (trap) traps.push(trap);
    },
  });
  return traps;
}

export function explainYamlError(error: YAMLError, text: string): string {
  const [line = ""] = text.slice(text.lastIndexOf("\n", error.pos[0]) + 1).split("\n", 1);
  if (line.includes("\u00A0"))
    return "This line holds a no-break space, as pasted text often does. Type an ordinary one.";
  switch (error.code) {
    case "TAB_AS_INDENT":
      return "YAML is indented with spaces, and this line has a tab.";
    case "BLOCK_AS_IMPLICIT_KEY":
      return "Check the indentation here, and put text that holds a colon and a space in quotes.";
    case "DUPLICATE_KEY":
      return "This key stands twice.";
    case "MULTIPLE_DOCS":
      return "A file holds one YAML document. Remove this --- line.";
    case "TAG_RESOLVE_FAILED":
    case "BAD_COLLECTION_TYPE":
      return explainTag(text.slice(...error.pos));
    default:
      return `This is not valid YAML: ${error.message}.`;
  }
}

function scalarTrap(scalar: Scalar, key: string | undefined, text: string): Trap | undefined {
  const [start = 0, end = 0] = scalar.range ?? [];
  if (key === "transcript" && scalar.type === "BLOCK_FOLDED") {
    return {
      offset: start,
      message: "Write a transcript after |, since > joins its lines into one.",
    };
  }
  if (scalar.type !== "PLAIN" || (scalar.tag && scalar.source === "")) return undefined;
  const lined = key === "run" ? "code" : key === "transcript" && "a transcript";
  if (lined && text.slice(start, end).includes("\n"))
    return { offset: start, message: `Write ${lined} after |, or YAML joins its lines into one.` };
  const rest = /^[ \t]*#.?/.exec(text.slice(end, end + 200))?.[0];
  if (rest === undefined) return undefined;
  // A real comment has a space after its #, and stands clear of any text that it could be part of.
  const prose = typeof scalar.value === "string" && key !== undefined && FREE_TEXT_KEYS.has(key);
  const swallowed = scalar.source === "" || !/#\s?$/.test(rest) || (prose && rest.indexOf("#") < 2);
  if (!swallowed) return undefined;
  const message =
    "YAML drops this # and the rest of the line as a comment. Put the text in quotes.";
  return { offset: end + rest.indexOf("#"), message };
}

const FREE_TEXT_KEYS = new Set(["transcript", "returns", "message", "out", "in"]);
