/** The tags of a fixture. As data each is its plain form; `read/values.ts` reads their meaning. */
import { type CollectionTag, type ScalarTag, YAMLMap, YAMLSeq } from "yaml";
import { nearest } from "../../support/words.js";

const asText = (text: string): string => text;

const SCALARS: Record<string, ScalarTag["resolve"]> = {
  "!chars": (text) => [...text],
  "!int": Number,
  "!float": Number,
  "!null": () => null,
  "!undefined": () => null,
  "!any": asText,
  "!regex": asText,
  "!contains": asText,
  "!date": asText,
  "!file": asText,
  "!base64": asText,
};
const SEQUENCES = ["!list", "!tuple", "!set", "!unordered", "!oneOf", "!contains"];

export const TAGS: (ScalarTag | CollectionTag)[] = [
  ...Object.entries(SCALARS).map(([tag, resolve]) => ({ tag, resolve })),
  ...SEQUENCES.map((tag) => ({ tag, collection: "seq" as const, nodeClass: YAMLSeq })),
  { tag: "!map", collection: "map", nodeClass: YAMLMap },
];

/** What to say of a tag that YAML could not apply. */
export function explainTag(tag: string): string {
  if (tag === "!contains") return '!contains goes before a text or a list, as in !contains "75%".';
  if (SEQUENCES.includes(tag)) return `${tag} goes before a list, as in ${tag} [1, 2].`;
  if (tag === "!map") return "!map goes before a map, as in !map { a: 1 }.";
  if (tag in SCALARS) return `${tag} goes before a single value, and not a list or a map.`;
  const known = TAGS.map((each) => each.tag);
  const guess = nearest(tag, known);
  return `Text that starts with ! must be in quotes.${guess ? ` Did you mean the tag ${guess}?` : ""}`;
}
