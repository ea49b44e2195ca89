/** Reads the tests of a file for pytest or unittest, without running it. */

import { GROUP_SEPARATOR } from "../../../model/course/suite.js";
import type { SyntaxNode } from "../../../model/source/syntax.js";
import {
  plainCode,
  type TestStatement,
  type WrittenImport,
  type WrittenSuite,
  type WrittenTest,
} from "../../../model/source/written-tests.js";
import { statementsIn } from "./expectations.js";

/** A function or a class, with its decorators. */
interface Definition {
  node: SyntaxNode;
  name: string;
  decorators: SyntaxNode[];
  statements: SyntaxNode[];
}

/** What a file or a class passes on to its tests. */
type Scope = Pick<WrittenTest, "shared" | "body" | "skipped" | "obstacle"> & {
  titles: string[];
  fixtures: Definition[];
};

const IMPORT = /^[ \t]*(?:from\s+([\w.]+)\s+import\s+(\([^)]*\)|[^#\n]+)|import\s+([^#\n]+))/gm;
const SET_UP = /^(setUp|setup|setup_method|setup_function)$/;
const OTHER_HOOK = /^(setUp|setup_)(Class|Module|class|module)$/;

export function readSuite(root: SyntaxNode): WrittenSuite {
  return {
    tests: testsIn(root.children, { titles: [], shared: [], body: [], fixtures: [] }),
    imports: [...root.text.matchAll(IMPORT)].flatMap(importsOf),
    frameworkNames: ["pytest", "unittest", "self", "mock", "patch", "assert"],
    sharesGlobals: true,
  };
}

function importsOf([, from, names, modules]: RegExpExecArray): WrittenImport[] {
  return (names ?? modules ?? "")
    .replace(/#.*|[()]/g, "")
    .split(",")
    .map((each) => each.trim())
    .filter(Boolean)
    .map((each) => {
      const [imported = "", local = imported] = each.split(/\s+as\s+/);
      return from === undefined
        ? { module: imported, names: [[local, "*"]], source: `import ${each}` }
        : { module: from, names: [[local, imported]], source: `from ${from} import ${each}` };
    });
}

function testsIn(statements: SyntaxNode[], outer: Scope): WrittenTest[] {
  const scope = {
    ...outer,
    shared: [...outer.shared],
    body: [...outer.body],
    fixtures: [...outer.fixtures],
  };
  const declared: Definition[] = [];
  for (const statement of statements) {
    const own = definitionIn(statement);
    const marks = own?.decorators.map(({ text }) => text).join() ?? "";
    const isGroup = own?.node.kind === "class" && /^class (Test|.*TestCase\b)/.test(own.node.text);
    if (own && /\bfixture\b/.test(marks)) {
      scope.fixtures.push(own);
      if (marks.includes("autouse")) scope.obstacle = `has the fixture \`${own.name}\``;
    } else if (own && (isGroup || (own.node.kind === "function" && own.name.startsWith("test"))))
      declared.push(own);
    else if (own && SET_UP.test(own.name)) scope.body.push(...statementsIn(own.statements));
    else if (own && OTHER_HOOK.test(own.name)) scope.obstacle = `needs \`${own.name}\``;
    else if (own && /^tear_?down/i.test(own.name) && /assert/.test(own.node.text))
      scope.obstacle = `is checked by \`${own.name}\` too`;
    else if (statement.text.startsWith("pytestmark")) scope.obstacle = "has a `pytestmark`";
    else if (
      !(own && outer.titles.length > 0) &&
      !/^(if __name__|unittest\.main\(|sys\.path\.|pass\b)/.test(statement.text)
    )
      scope.shared.push(plainCode(statement));
  }
  // Of two with one name, Python keeps the later.
  const kept = declared.filter(
    (each) => declared.findLast(({ name }) => name === each.name) === each,
  );
  return kept.flatMap((each) => declaredBy(each, scope));
}

function declaredBy(
  { node, name, decorators, statements }: Definition,
  scope: Scope,
): WrittenTest[] {
  const isSkip = ({ text }: SyntaxNode): boolean => /^@[\w.]*\bskip\b/.test(text);
  const [table] =
    node.kind === "function"
      ? decorators.filter(({ text }) => /^@[\w.]*parametrize\(/.test(text))
      : [];
  const other = decorators.find((each) => each !== table && !isSkip(each));
  const own: Scope = {
    ...scope,
    titles: [...scope.titles, name],
    skipped: decorators.some(isSkip) ? "marked" : scope.skipped,
    obstacle:
      scope.obstacle ?? (other && `has the decorator \`${other.text.replace(/\(.*/s, "")}\``),
  };
  if (node.kind === "class") return testsIn(statements, own);

  const { titles, fixtures, ...test } = own;
  const [labels, rows] = table?.children[0]?.fields("argument") ?? [];
  const names: string[] = labels?.text.match(/\w+/g) ?? [];
  const wanted = parametersOf(node).filter((each) => each !== "self" && !names.includes(each));
  const given = wanted.map((each) =>
    fixtureStatements(fixtures.findLast((fixture) => fixture.name === each)),
  );
  const lacking = wanted.find((_, index) => !given[index]);
  const obstacle = test.obstacle ?? (lacking && `uses the fixture \`${lacking}\``);
  const body = [...test.body, ...given.flatMap((each) => each ?? []), ...statementsIn(statements)];
  const line = (decorators[0] ?? node).at.line;
  return [
    {
      ...test,
      name: titles.join(GROUP_SEPARATOR),
      line,
      obstacle,
      body,
      table: rows && { rows, names },
    },
  ];
}

/** For a fixture that only makes a value, afresh for each test. */
function fixtureStatements(fixture: Definition | undefined): TestStatement[] | undefined {
  const last = fixture?.statements.at(-1);
  const value = last?.kind === "return" ? last.field("value") : undefined;
  if (!fixture || !value || parametersOf(fixture.node).some((each) => each !== "self"))
    return undefined;
  if (fixture.decorators.some(({ text }) => /\(\s*\w/.test(text))) return undefined;
  const code = { before: `${fixture.name} = `, node: value };
  return [
    ...statementsIn(fixture.statements.slice(0, -1)),
    { kind: "code", code, declares: [fixture.name], value },
  ];
}

function parametersOf(node: SyntaxNode): string[] {
  return node.fields("parameter").map(({ text }) => text.replace(/\W.*/s, ""));
}

function definitionIn(statement: SyntaxNode): Definition | undefined {
  const decorators = statement.children.filter(({ kind }) => kind === "decorator");
  const node = decorators.length > 0 ? statement.children.at(-1) : statement;
  if (node?.kind !== "function" && node?.kind !== "class") return undefined;
  return {
    node,
    name: node.field("name")?.text ?? "",
    decorators,
    statements: node.field("body")?.children ?? [],
  };
}
