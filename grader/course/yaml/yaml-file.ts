import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Pair,
  parseDocument,
  type Scalar,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import type * as z from "zod";
import { type CourseProblem, messageOf } from "../../model/errors.js";
import type { Place } from "../../model/source/place.js";
import type { Content } from "../../model/values/expected.js";
import { decodeText } from "../../support/decode.js";
import { once } from "../../support/once.js";
import { type CourseFiles, listedCourse } from "../course-files.js";
import { explainIssues, salvage } from "./schema-issues.js";
import { TAGS } from "./tags.js";
import { explainYamlError, findTraps } from "./traps.js";

export type KeyPath = readonly PropertyKey[];

export type YamlNode = Scalar | YAMLSeq | YAMLMap;

const MAX_BYTES = 5_000_000;

/**
 * A YAML file of the course. It knows where each value stands, and collects the problems found in
 * it.
 */
export class YamlFile {
  readonly problems: CourseProblem[] = [];
  /** What it has read of other files. */
  readonly included: Content[] = [];
  readonly document: Document.Parsed;
  readonly path: string;
  readonly text: string;
  /** Where the files that it names are. */
  readonly course: CourseFiles;
  private readonly reported = new Set<string>();
  private readonly lines = new LineCounter();
  private readonly shownPath: string;
  /** An alias's own `resolve` walks the whole document each time. */
  private readonly aliased = once(() => anchoredNodes(this.document));

  constructor(path: string, text: string, course: CourseFiles = listedCourse([])) {
    this.course = course;
    this.shownPath = course.displayPath(path);
    this.path = path;
    this.text = text;
    const tooLarge = text.length > MAX_BYTES;
    this.document = parseDocument(tooLarge ? "" : text, {
      customTags: TAGS,
      logLevel: "error",
      lineCounter: this.lines,
      prettyErrors: false,
    });
    if (tooLarge) this.reportAt(0, "The file is over 5 MB. Split it.");
  }

  static from(course: CourseFiles, path: string): YamlFile {
    return new YamlFile(path, decodeText(course.read(path)), course);
  }

  /**
   * The file's data. Where it has problems, as much as can be saved of it, so that its other
   * problems are found too. `complete` may add to the data before it is checked.
   */
  read<Data>(
    schema: z.ZodType<Data>,
    complete = (written: unknown): unknown => written,
  ): Data | undefined {
    const [error] = [...this.document.errors, ...this.document.warnings];
    const traps = findTraps(this.document, this.text);
    for (const trap of traps) this.reportAt(trap.offset, trap.message);
    // Only the first: what follows a syntax error is seldom a second mistake.
    if (error && traps.length === 0)
      this.reportAt(error.pos[0], explainYamlError(error, this.text));
    if (error || this.text.length > MAX_BYTES || traps.some(({ fatal }) => fatal)) return undefined;

    try {
      const written = complete(this.document.toJS());
      // To compile a schema takes longer than the few uses that it gets.
      let result = schema.safeParse(written, { reportInput: true, jitless: true });
      if (!result.success) {
        const issues = explainIssues(result.error.issues, schema);
        for (const { path, message, onKey } of issues) this.report(path, message, onKey);
        for (const issue of issues) salvage(written, issue);
        result = schema.safeParse(written);
      }
      return result.data;
    } catch (failure) {
      this.reportAt(
        0,
        `The file nests or repeats itself too much to be read (${messageOf(failure)}).`,
      );
      return undefined;
    }
  }

  get folder(): string {
    return this.path.slice(0, this.path.lastIndexOf("/"));
  }

  report(path: KeyPath, message: string, onKey = false): void {
    this.reportOnce({ at: this.placeOf(path, onKey), message });
  }

  reportKey(path: KeyPath, message: string): void {
    this.report(path, message, true);
  }

  /** Reports at a position within a text value, as exactly as its style allows. */
  reportInText(path: KeyPath, line: number, column: number, message: string): void {
    const node = this.document.getIn(path, true);
    const at = this.placeOf(path);
    if (isScalar(node) && node.type === "BLOCK_LITERAL") {
      at.line += line + 1;
      const written = this.text.split("\n")[at.line - 1] ?? "";
      at.column = written.length - (String(node.value).split("\n")[line] ?? "").length + column + 1;
    }
    this.reportOnce({ at, message });
  }

  /** What stands at a path, with aliases followed. */
  nodeAt(path: KeyPath): YamlNode | undefined {
    return path.reduce((node, step) => {
      if (isSeq(node)) return this.resolve(node.items[Number(step)]);
      return this.resolve(pairOf(node, step)?.value);
    }, this.resolve(this.document.contents));
  }

  resolve(written: unknown): YamlNode | undefined {
    if (isAlias(written)) return this.aliased().get(written);
    return isScalar(written) || isSeq(written) || isMap(written) ? written : undefined;
  }

  reportNode(node: YamlNode, message: string): void {
    this.reportAt(node.range?.[0] ?? 0, message);
  }

  /** A map's keys in the order written. An object would put those that look like numbers first. */
  keysAt(path: KeyPath): string[] {
    const node = this.nodeAt(path);
    return isMap(node) ? node.items.map(({ key }) => String(key)) : [];
  }

  placeOf(path: KeyPath, onKey = false): Place {
    const pair = pairOf(this.document.getIn(path.slice(0, -1), true), path.at(-1));
    const node = onKey ? pair?.key : (pair?.value ?? this.document.getIn(path, true));
    if (isNode(node) && node.range) return this.placeAt(node.range[0]);
    return path.length === 0 ? this.placeAt(0) : this.placeOf(path.slice(0, -1));
  }

  private reportAt(offset: number, message: string): void {
    this.reportOnce({ at: this.placeAt(offset), message });
  }

  /** A default is read for each case that takes it. */
  private reportOnce(problem: CourseProblem): void {
    const { reported } = this;
    if (reported.size < reported.add(JSON.stringify(problem)).size) this.problems.push(problem);
  }

  private placeAt(offset: number): Place {
    const { line, col } = this.lines.linePos(offset);
    return { file: this.shownPath, line: Math.max(line, 1), column: Math.max(col, 1) };
  }
}

export function pairOf(node: unknown, name: PropertyKey | undefined): Pair | undefined {
  return isMap(node) ? node.items.find(({ key }) => String(key) === String(name)) : undefined;
}

function anchoredNodes(document: Document): Map<Alias, YamlNode | undefined> {
  const latest = new Map<string | undefined, YamlNode>();
  const found = new Map<Alias, YamlNode | undefined>();
  visit(document, {
    Alias: (_, alias) => void found.set(alias, latest.get(alias.source)),
    Value: (_, node) => void latest.set(node.anchor, node),
  });
  return found;
}
