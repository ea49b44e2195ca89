import { type Expected, isMatcher } from "../../model/values/expected.js";
import { flowMap, flowValue, keyText, quoted } from "../yaml/text.js";

/** The inverse of `readExpected`. */
export function valueText(value: Expected): string {
  if (value.kind === "any") return "!any ";
  if (value.kind === "regex") return `!regex ${quoted(value.source)}`;
  if (value.kind === "contains")
    return `!contains ${flowValue(value.pieces.length === 1 ? String(value.pieces[0]) : [...value.pieces])}`;
  if (value.kind === "date") return `!date ${quoted(value.text)}`;
  if (value.kind === "string") return quoted(value.text);
  if (value.kind === "boolean") return String(value.value);
  if (value.kind === "none") return "null";
  const tag = isMatcher(value) || value.exact ? `!${value.kind} ` : "";
  if ("text" in value)
    return tag + (value.kind === "int" ? value.text : floatText(Number(value.text)));
  if ("items" in value)
    return (
      (!tag && charactersText(value.items)) || `${tag}[${value.items.map(valueText).join(", ")}]`
    );
  if (!("entries" in value)) return tag;
  const keyOf = (key: Expected): string =>
    key.kind === "string" ? keyText(key.text) : valueText(key);
  return tag + flowMap(value.entries.map((entry) => [keyOf(entry.key), valueText(entry.value)]));
}

function floatText(value: number): string {
  if (Number.isNaN(value)) return ".nan";
  if (!Number.isFinite(value)) return value < 0 ? "-.inf" : ".inf";
  return /^-?\d+$/.test(String(value)) ? `${value}.0` : String(value);
}

function charactersText(items: readonly Expected[]): string | undefined {
  const texts = items.flatMap((item) =>
    item.kind === "string" && [...item.text].length === 1 ? item.text : [],
  );
  const joined = texts.join("");
  const suits =
    items.length > 1 && texts.length === items.length && [...joined].length === items.length;
  return suits ? `!chars ${quoted(joined)}` : undefined;
}
