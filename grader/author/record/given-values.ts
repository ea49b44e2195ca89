/** Values that an instructor types on the command line. They are YAML, as in a fixture. */

import { readFileSync, statSync } from "node:fs";
import { basename, isAbsolute, posix } from "node:path";
import { readLiteral } from "../../course/read/values.js";
import { valueText } from "../../course/write/values.js";
import { YamlFile } from "../../course/yaml/yaml-file.js";
import { requiredFunctions } from "../../model/course/assignment.js";
import type { Action, Case } from "../../model/course/case.js";
import type { Dialect } from "../../model/dialect.js";
import { UserError } from "../../model/errors.js";
import { findFunction } from "../../model/source/call-graph.js";
import type { StatedType } from "../../model/source/outline.js";
import type { Literal } from "../../model/values/expected.js";
import { membersOf, textValue } from "../../model/values/value.js";
import type { RunnableWork } from "../../run/prepare.js";
import { attempt } from "../../support/attempt.js";
import { unique } from "../../support/collections.js";
import { contentOf } from "../../support/content.js";
import { decodeText } from "../../support/decode.js";
import { isInside } from "../../support/system/files.js";
import { plural, suggest } from "../../support/words.js";

/** From `compare 3 7`, or from `compare(3, 7)`. */
export function parseCall(
  { work, copy, inspection: { partialOutline } }: RunnableWork,
  file: string,
  call: string,
  words: string[],
): Action {
  const { dialect } = work.language;
  const [, given = call, inside] = /^([^(]+)\((.*)\)$/s.exec(call.trim()) ?? [];
  const subject = findFunction(partialOutline, copy.entries[file] ?? "", given, dialect);
  if (!subject) {
    const known = partialOutline.functions
      .filter(({ provided, topLevel }) => topLevel && !provided)
      .map(({ name }) => name);
    throw new UserError(
      `The reference has no function "${given}". ${suggest(given, unique(known))}`,
    );
  }
  const texts = inside === undefined ? words : [];
  const values = inside === undefined ? words.map(parseWord) : parseList(inside, call);
  if (values.length !== subject.params.length)
    throw new UserError(
      `${subject.name} takes ${plural(subject.params.length, "argument")}, and ${values.length} ${values.length === 1 ? "was" : "were"} given.`,
    );
  const args = values.map((value, index) =>
    asType(value, subject.params[index]?.type, dialect, texts[index]),
  );
  const name =
    requiredFunctions(work.assignment).find((required) =>
      dialect.spellings(required).includes(subject.name),
    ) ?? given;
  const labels = subject.params.map((param) => param.name);
  const arePlain = labels.every((label) => /^\w+$/.test(label));
  return { kind: "call", name, args, labels: arePlain ? labels : [] };
}

/** From `--stub name=first,second`, any number of times. */
export function parseStubs(
  { work, inspection }: RunnableWork,
  given: string[] = [],
): Case["stubs"] {
  const helpers = inspection.partialOutline.functions.filter(
    ({ provided, topLevel }) => provided && topLevel,
  );
  const stubs: Case["stubs"] = {};
  for (const text of given) {
    const [, name, values] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    if (name === undefined || values === undefined)
      throw new UserError(`--stub ${text}: write it as helper=value, or helper=first,second.`);
    const { dialect } = work.language;
    const helper = helpers.find((fact) => dialect.spellings(name).includes(fact.name));
    const known = helpers.map((fact) => fact.name);
    if (!helper && !name.includes("."))
      throw new UserError(
        `The reference uses no provided helper "${name}". ${suggest(name, known)}`,
      );
    const results = resultsFor(helper?.returns, parseList(values, `--stub ${text}`), dialect);
    stubs[name] = [...(stubs[name] ?? []), ...results];
  }
  return stubs;
}

/** `name=[1, 2]` is two results, unless the helper returns a list. */
function resultsFor(
  returns: StatedType | undefined,
  values: Literal[],
  dialect: Dialect,
): Literal[] {
  const [first] = values;
  const isSingle = ["string", "number", "boolean"].some(
    (type) => returns && dialect.isType(returns[0], type),
  );
  const results = values.length === 1 && first?.kind === "list" && isSingle ? first.items : values;
  return results.map((value) => asType(value, returns, dialect));
}

/** The shell has taken the quotes away, so the function's own types say what is meant. */
function asType(
  value: Literal,
  stated: StatedType | undefined,
  dialect: Dialect,
  text?: string,
): Literal {
  const is = (type: string): boolean => stated?.some((each) => dialect.isType(each, type)) ?? false;
  if (is("string") && value.kind !== "string") return textValue(text ?? valueText(value));
  return is("string[]") && value.kind === "string"
    ? { kind: "list", items: [...value.text].map(textValue) }
    : value;
}

function parseWord(word: string): Literal {
  const [value, ...rest] = /^(["'[{]|![a-z]+ |-?[\d.]+$|(true|false|null)$)/.test(word)
    ? parseList(word, word)
    : [];
  return value === undefined || rest.length > 0 ? textValue(word) : value;
}

function parseList(text: string, source: string): Literal[] {
  const file = new YamlFile(source, `[${text}]`);
  const { errors, warnings } = file.document;
  const isSound = errors.length + warnings.length === 0 && attempt(() => file.document.toJS());
  const values = isSound ? membersOf<Literal>(readLiteral(file, file.nodeAt([]))) : [];
  if (isSound && file.problems.length === 0) return [...values];
  throw new UserError(
    `${source}: this is not valid YAML. Put text that holds punctuation in double quotes.`,
  );
}

/** From `--given`, and from each of a program's arguments that names a file here. */
export function givenFiles(named: string[], argv: string[]): Case["given"] {
  const isLocalFile = (path: string): boolean =>
    !isAbsolute(path) && isInside(".", path) && attempt(() => statSync(path).isFile()) === true;
  return Object.fromEntries(
    unique([...named, ...argv.filter(isLocalFile)]).map((path) => {
      const bytes = attempt(() => readFileSync(path));
      if (!bytes) throw new UserError(`--given ${path}: there is no such file.`);
      const content = contentOf(bytes);
      const name =
        argv.includes(path) && isLocalFile(path) ? posix.normalize(path) : basename(path);
      return [name, typeof content === "string" ? decodeText(bytes) : content];
    }),
  );
}
