/** Reads the tests of a file for jest, vitest or `node:test`, without running it. */

import { GROUP_SEPARATOR } from "../../../model/course/suite.js";
import type { SyntaxNode } from "../../../model/source/syntax.js";
import {
  plainCode,
  type TestStatement,
  type WrittenImport,
  type WrittenSuite,
  type WrittenTest,
} from "../../../model/source/written-tests.js";
import { attempt } from "../../../support/attempt.js";
import { expectationIn, statementsOf } from "./expectations.js";

/** What a group passes on to its tests. */
type Scope = Pick<WrittenTest, "shared" | "body" | "skipped" | "obstacle"> & { titles: string[] };

const DECLARING = /^(x)?(?:(describe|suite)|test|it)((?:\.\w+)*)$/;
const HOOK = /^(before|after)(Each|All)?$/;
const IMPORT =
  /^import\s+(?!type\b)([^;"']+?)\s*from\s*["']([^"']+)["']|^(?:const|let|var)\s+([^=;]+?)\s*=\s*require\(["']([^"']+)["']\)(?![.(])/gm;

export function readSuite(root: SyntaxNode): WrittenSuite {
  return {
    tests: testsIn(root.children, { titles: [], shared: [], body: [] }),
    imports: [...root.text.matchAll(IMPORT)].map(importOf),
    frameworkNames: ["expect", "assert", "jest", "vi", "mock", "test", "it"],
    sharesGlobals: false,
  };
}

function importOf([
  ,
  esClause,
  esModule,
  clause = "",
  module = "",
]: RegExpExecArray): WrittenImport {
  const [outside = "", braces = ""] = (esClause ?? clause).replace(/\/\/.*/g, "").split(/[{}]/);
  const named = braces.split(",").map((each) => each.trim().split(/\s+as\s+|\s*:\s*/));
  const whole = outside.match(/[\w$]+(?=\s*(,|$))/g) ?? [];
  const names = [
    ...named.flatMap(([imported, local = imported]): WrittenImport["names"] =>
      imported && local ? [[local, imported]] : [],
    ),
    ...whole.map((local): [string, string] => [local, "*"]),
  ];
  const from = esModule ?? module;
  // What a step declares lasts until the next, and what it imports does not.
  const declarations = names.map(
    ([local, imported]) => `${local} = require("${from}")${imported === "*" ? "" : `.${imported}`}`,
  );
  return { module: from, names, source: `const ${declarations.join(", ")}` };
}

function testsIn(statements: SyntaxNode[], outer: Scope): WrittenTest[] {
  const scope = { ...outer, shared: [...outer.shared], body: [...outer.body] };
  const declaring = statements.filter((statement) =>
    statement.descendants("call").some(isDeclaring),
  );
  for (const statement of statements.filter((each) => !declaring.includes(each))) {
    const call = callIn(statement);
    const hook = call && HOOK.exec(call.callee);
    if (hook?.[1] === "before") scope.body.push(...bodyOf(call?.field("argument"), scope));
    else if (hook && /\b(expect|assert)\b/.test(statement.text))
      scope.obstacle = "is checked by a hook too";
    else if (!hook && !/^["']|^export \{\}|=\s*require\(["'][^"']+["']\);?$/.test(statement.text))
      scope.shared.push(plainCode(statement));
  }
  return declaring.flatMap((statement) => {
    const call = callIn(statement);
    if (call && isDeclaring(call)) return declaredBy(call, scope);
    const inner = statement.descendants("call").filter(isDeclaring).slice(0, 1);
    return inner.flatMap((each) =>
      declaredBy(each, { ...scope, obstacle: "is declared in a loop or a function" }),
    );
  });
}

function declaredBy(call: SyntaxNode, scope: Scope): WrittenTest[] {
  const each = call.field("callee")?.kind === "call" ? call.field("callee") : undefined;
  const [, x, isGroup, forms = ""] = DECLARING.exec((each ?? call).callee) ?? [];
  const [title, ...rest] = call.fields("argument");
  const run = rest.find(({ kind }) => kind === "function");
  const isMarked =
    forms.includes(".skip") ||
    rest.some((option) => option !== run && /\bskip\b/.test(option.text));
  const isPlainForm = /^(\.(skip|only|concurrent))*$/.test(
    each && !isGroup ? forms.replace(/\.each$/, "") : forms,
  );
  const own: Scope = {
    ...scope,
    titles: [...scope.titles, titleOf(title)],
    skipped: isMarked ? "marked" : (scope.skipped ?? (x ? "to-switch-on" : undefined)),
    obstacle:
      scope.obstacle ??
      (isPlainForm && run ? undefined : `is declared with ${(each ?? call).callee}`),
  };
  if (isGroup) return testsIn(statementsOf(run), own);

  const { titles, ...test } = own;
  const parameters = run?.fields("parameter").map(({ text }) => text) ?? [];
  const rows = each?.field("argument");
  // A row that is an object is taken apart by its keys.
  const names = parameters.flatMap(
    (text) =>
      (text.startsWith("{") ? text.replace(/\}.*/s, "") : text.replace(/:.*/s, "")).match(
        /[\w$]+/g,
      ) ?? [],
  );
  const used = rows ? undefined : names.find((name) => run?.mentionsOf(name).length);
  const isComputed = title?.kind !== "string" || title.children.length > 1;
  const obstacle =
    test.obstacle ?? (used ? `uses \`${used}\`` : isComputed ? "has a computed title" : undefined);
  const body = [...test.body, ...bodyOf(run, own)];
  return [
    {
      ...test,
      name: titles.join(GROUP_SEPARATOR),
      line: call.at.line,
      obstacle,
      body,
      table: rows && { rows, names },
    },
  ];
}

function bodyOf(run: SyntaxNode | undefined, { shared }: Scope): TestStatement[] {
  const statements: TestStatement[] = [];
  const resolved = (node: SyntaxNode): SyntaxNode =>
    [...shared, ...statements]
      .flatMap(
        (each) => (each.kind === "code" && each.declares[0] === node.text && each.value) || [],
      )
      .at(-1) ?? node;
  for (const statement of statementsOf(run))
    if (!/^expect\.(assertions|hasAssertions)\(/.test(statement.text))
      statements.push(expectationIn(statement, resolved) ?? plainCode(statement));
  return statements;
}

function isDeclaring(call: SyntaxNode): boolean {
  const callee = call.field("callee");
  return (
    DECLARING.test(callee?.kind === "call" ? callee.callee : call.callee) && call.role !== "callee"
  );
}

function callIn(statement: SyntaxNode): SyntaxNode | undefined {
  const value = statement.kind === "expression" ? statement.field("value") : undefined;
  const inner = value?.kind === "await" ? value.field("value") : value;
  return inner?.kind === "call" ? inner : undefined;
}

function titleOf(node: SyntaxNode | undefined): string {
  if (node?.kind !== "string") return node?.text ?? "";
  const inner = node.text.slice(1, -1);
  const asJson = inner.replace(
    /\\([^\\nrtu])|(")|\\./gs,
    (all, plain, quote) => JSON.stringify(plain ?? quote)?.slice(1, -1) ?? all,
  );
  return attempt(() => JSON.parse(`"${asJson}"`)) ?? inner;
}
