import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { parse } from "pathe";
import { isMap, isPair, isScalar, visit } from "yaml";
import { type Assignment, testsStudents } from "../model/course/assignment.js";
import { decodeText } from "../support/decode.js";
import type { YamlFile } from "./yaml/yaml-file.js";

/** Keys of `assignment.yaml`, of a fixture, and of their parts, checks and cases, that decide no point. */
const WORDING = ["title", "hint", "describe", "untested", "help", "release"];
const STRUCTURE = ["parts", "checks", "cases"];

/** Made from the files as written, so that a later release of the grader gives the same. */
export function editionOf(files: YamlFile[], assignment: Assignment): string {
  const { helpers, starters } = assignment;
  // Students' tests are run on the reference, which then decides points too.
  const reference = testsStudents(assignment) ? assignment.referenceFiles() : [];
  const provided = Object.values(helpers)
    .flat()
    .filter(({ fallback }) => !fallback);
  // A starter decides which file is the work, and which comments are the student's own.
  const given = [...provided, ...Object.values(starters).flat(), ...reference];
  const content = [
    files.map(substanceOf),
    // A fixture that names no part is for the one that its file is named after.
    files.map(({ document, path }) => document.has("part") || parse(path).name.toLowerCase()),
    given.map(({ path, read }) => [path, decodeText(read())]),
    ...files.flatMap(({ included }) => included),
  ];
  return bytesToHex(sha256(JSON.stringify(content))).slice(0, 16);
}

/** Every value with its depth, without comments, layout or wording. */
function substanceOf({ document }: YamlFile): unknown[] {
  const pieces: unknown[] = [];
  visit(document, {
    Pair(_, { key }, ancestors) {
      const isOurs = ancestors.filter(isPair).every((pair) => STRUCTURE.includes(String(pair.key)));
      return isOurs && WORDING.includes(String(key)) ? visit.SKIP : undefined;
    },
    Node(_, node, { length: depth }) {
      const isBare = isScalar(node) && node.type === "PLAIN" && typeof node.value !== "string";
      pieces.push([depth, node.tag, isBare, "source" in node ? node.source : isMap(node)]);
    },
  });
  return pieces;
}
