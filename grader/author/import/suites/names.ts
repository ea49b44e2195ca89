/** What the names in a suite stand for, and its code as a step must spell it. */

import { posix } from "node:path";
import type { Assignment } from "../../../model/course/assignment.js";
import type { Dialect } from "../../../model/dialect.js";
import { namesIn } from "../../../model/source/names.js";
import type { SyntaxNode } from "../../../model/source/syntax.js";
import type { Code, PlainCode, WrittenSuite } from "../../../model/source/written-tests.js";

/** Libraries whose values a fixture can state. */
const PLAIN_LIBRARIES = ["math", "datetime", "string"];
const FRAMEWORK = /^(pytest|unittest|vitest|@jest\/|(node:)?(test|assert))\b/;

export class SuiteNames {
  /** The assignment's file that the suite imports first. */
  readonly file?: string;
  /** Names whose values the student's work, or some library, decides. */
  readonly unknown: Set<string>;
  /** Imports that a step must make for itself. */
  readonly imports: PlainCode[] = [];
  readonly ofFramework: Set<string>;
  /** As `utils` is in `utils.add`. A step stands among those names already. */
  private readonly holders = new Set(["self"]);
  private readonly aliases = new Map<string, string>();

  /** `defined` are the names that the reference has. */
  constructor(
    { imports, frameworkNames }: WrittenSuite,
    { files }: Assignment,
    dialect: Dialect,
    defined: string[],
  ) {
    const stem = (module: string): string => posix.basename(dialect.modulePath(module));
    const fileFor = (module: string): string | undefined =>
      files.find(({ name }) => posix.basename(name) === stem(module))?.name;
    this.file = imports.flatMap(
      ({ module, names }) => fileFor(module) ?? fileFor(names[0]?.[1] ?? "") ?? [],
    )[0];
    this.unknown = new Set(defined);
    this.ofFramework = new Set(frameworkNames);
    for (const { module, names, source } of imports) {
      const locals = names.map(([local]) => local.replace(/\..*/, ""));
      const isTested = this.file !== undefined && fileFor(module) === this.file;
      for (const local of locals) {
        if (FRAMEWORK.test(module)) this.ofFramework.add(local);
        else if (!PLAIN_LIBRARIES.includes(module)) this.unknown.add(local);
      }
      const own = names.filter(
        ([, imported]) => isTested || fileFor(imported) === (this.file ?? ""),
      );
      for (const [local, imported] of own) {
        if (imported === "*" || !isTested) this.holders.add(local);
        else this.aliases.set(local, imported);
      }
      if (own.length === 0 && !FRAMEWORK.test(module))
        this.imports.push({ kind: "code", code: { before: source }, declares: locals });
    }
  }

  /** The variables and functions that it mentions. */
  usedBy({ node, before = "", after = "" }: Code): string[] {
    const members = (node?.descendants("member") ?? []).filter((each) => this.isHeld(each));
    const names = (node?.descendants("name") ?? []).filter(
      ({ parent }) => !parent || !members.includes(parent),
    );
    const held = members.flatMap(({ text }) => namesIn(text.replace(/^self\./, "")));
    const asserts = node?.descendants("assert").length ? ["assert"] : [];
    return [
      ...names.map(({ text }) => text),
      ...held,
      ...asserts,
      ...(node ? namesIn(before + after) : []),
    ];
  }

  /** Its source at the left margin. `respelt` has the text that stands for some names. */
  sourceOf(
    { node, before = "", after = "" }: Code,
    respelt: Map<string, string> = new Map(),
  ): string {
    const spelt = (name: string): string => respelt.get(name) ?? this.aliases.get(name) ?? name;
    const render = (each: SyntaxNode): string => {
      if (this.isHeld(each)) return spelt(each.field("property")?.text ?? "");
      if (each.kind === "name") return spelt(each.text);
      let [text, at] = ["", each.start];
      for (const child of each.children) {
        text += each.file.text.slice(at, child.start) + render(child);
        at = child.end;
      }
      return text + each.file.text.slice(at, each.end);
    };
    const opening = before.replace(/^\w+(?= = $)/, spelt);
    return opening + (node ? dedented(render(node), node) : "") + after;
  }

  private isHeld(node: SyntaxNode): boolean {
    return (
      node.kind === "member" &&
      this.holders.has(node.field("object")?.text ?? "") &&
      !/^assert/.test(node.field("property")?.text ?? "")
    );
  }
}

/** A string that runs over several lines keeps its spaces. */
function dedented(text: string, node: SyntaxNode): string {
  if (node.descendants("string").some((string) => string.text.includes("\n"))) return text;
  const line = node.file.text.slice(node.file.text.lastIndexOf("\n", node.start) + 1, node.end);
  return text.replaceAll(`\n${line.slice(0, line.search(/\S/))}`, "\n");
}
