import { basename, dirname, join } from "pathe";
import { type Assignment, findFile, type Rule } from "../../model/course/assignment.js";
import type { Check } from "../../model/course/case.js";
import { checkId } from "../../model/course/check-id.js";
import { unique } from "../../support/collections.js";
import { listOf } from "../../support/words.js";
import type { KeyPath, YamlFile } from "../yaml/yaml-file.js";
import type { AssignmentData } from "./assignment-schema.js";
import { byLanguage } from "./cases/step.js";
import { checkHint, fileNamed, unknownConstruct } from "./cross-checks.js";

type Written = AssignmentData["parts"][number]["checks"][number];

export function readSourceChecks(
  file: YamlFile,
  { parts }: AssignmentData,
  assignment: Assignment,
): void {
  for (const [partIndex, part] of parts.entries()) {
    for (const [index, written] of part.checks.entries()) {
      const path = ["parts", partIndex, "checks", index];
      checkHint(file, [...path, "hint"], written.hint);
      const name =
        written.name ?? defaultName(written) + (written.file ? ` in ${written.file}` : "");
      const check: Check = {
        id: checkId(part.id, name),
        name,
        part: part.id,
        weight: written.weight ?? 1,
        hidden: false,
        hint: written.hint,
        definedAt: file.placeOf(path),
      };
      if (assignment.sourceChecks.some(({ id }) => id === check.id))
        file.report(path, `This part already has a check named "${name}".`);
      const rule = readRule(file, path, written, assignment);
      if (written.rule === "tests" && written.withheld) assignment.withheld.push(check);
      else assignment.sourceChecks.push({ ...rule, ...check });
    }
  }
}

function readRule(
  file: YamlFile,
  path: KeyPath,
  written: Written,
  assignment: Assignment,
): Rule & { file?: string } {
  if (written.rule === "tests") {
    const of = fileNamed(file, [...path, "of"], written.of, assignment) ?? "";
    const { against, mustCall, atLeast } = written;
    return {
      rule: "tests",
      of,
      against,
      mustCall,
      atLeast,
      file: addTestsFile(assignment, written.file, of),
    };
  }
  const inFile = { file: fileNamed(file, [...path, "file"], written.file, assignment) };
  const problem = written.rule === "must-use" && unknownConstruct(written.construct, "construct");
  if (problem) file.report([...path, "construct"], problem);
  if (written.rule === "must-import") {
    const modules = modulesOf(written);
    if (modules.length === 0)
      file.report(path, '"module" is missing. Name one, or give a list of which any will do.');
    return { rule: "must-import", modules, ...inFile };
  }
  if (written.rule !== "signature") return { ...written, ...inFile };
  return {
    ...written,
    ...inFile,
    params: written.params.map((type) => byLanguage(type)),
    returns: byLanguage(written.returns),
  };
}

/** It is handed in beside the file that it tests, whether or not `files` lists it. */
function addTestsFile({ files }: Assignment, written: string, of: string): string {
  const listed = findFile(files, written);
  const name = listed?.name ?? (written.includes("/") ? written : join(dirname(of), written));
  const tested = basename(of);
  const usual = [`test_${tested}`, `${tested}_test`, `${tested}.test`, `${tested}.spec`];
  if (listed) Object.assign(listed, { isTests: true, also: unique([...listed.also, ...usual]) });
  else files.push({ name, also: usual, isTests: true });
  return name;
}

function modulesOf({
  module = [],
  modules = [],
}: Extract<Written, { rule: "must-import" }>): string[] {
  return [module, modules].flat();
}

function defaultName(rule: Written): string {
  switch (rule.rule) {
    case "signature":
      return `signature of ${rule.function}`;
    case "must-call":
      return `${rule.function ?? "the program"} calls ${listOf(rule.calls)}`;
    case "must-use":
      return `${rule.function ?? "the program"} uses ${rule.construct}`;
    case "must-import":
      return `imports ${listOf(modulesOf(rule), "or")}`;
    case "recursion":
      return `${rule.function} is recursive`;
    default:
      return rule.rule;
  }
}
