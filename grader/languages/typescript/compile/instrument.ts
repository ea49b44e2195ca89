/** Finds where calls to the host's hooks go in a file. `code.ts` says what each is for. */

import { ts } from "ts-morph";
import { isExportedVariable, isImportMeta, placeOf, unwrap } from "../analyser/nodes.js";
import { isSpecifier } from "../analyser/resolve.js";
import { FIRST_LOOP_CHECK, HOOKS, SCRATCH } from "../code.js";
import { applyPatches, closing, opening, type PatchGroup } from "../patches.js";
import { lineCounters } from "./line-counters.js";
import { isLink, type Links } from "./links.js";
import { runtimeNodes } from "./remove-types.js";

export interface InstrumentedFile extends Links {
  /** A snippet is the source of a `run` step, whose last expression is its result. */
  role: "student" | "helper" | "snippet";
  /** The string literals that some case replaces. */
  replaceable: string[];
  countsLines?: boolean;
}

type Finder = (node: ts.Node, file: InstrumentedFile) => PatchGroup | undefined;

const END_OF_ATTEMPT = `} catch (${SCRATCH}) { ${HOOKS}.abandon(${SCRATCH}); }`;

export function instrument(root: ts.Node, file: InstrumentedFile): PatchGroup[] {
  const isMoved = (node: ts.Node): boolean =>
    node !== root && isAbandonable(node.parent, file) && node.parent.name === node;
  return runtimeNodes(root, (node) => !isLink(node) && !isMoved(node))
    .flatMap((node) => [
      abandonableStatement(node, file),
      ...(file.countsLines ? lineCounters(node) : []),
      ...FINDERS.map((find) => find(node, file)),
    ])
    .filter((group) => group !== undefined);
}

/** Gives `if (enter(line)) try { … } catch (error) { abandon(error) }`. */
const abandonableStatement: Finder = (node, { role, defaultValue }) => {
  if (role !== "student" || !node.parent || !ts.isSourceFile(node.parent)) return undefined;
  if (!isAction(node) && node !== defaultValue) return undefined;
  // It reaches past the statement, so that it goes when an edit joins that to the next.
  return [...around(node, startOfAttempt(node), END_OF_ATTEMPT), opening(node.end + 1, "")];
};

/**
 * A variable must stay in the file's own scope. So its value is worked out in a statement that can
 * be given up, and its name is moved to after that.
 */
const abandonableValue: Finder = (node, file) => {
  if (!isAbandonable(node, file)) return undefined;
  const { name, initializer, parent: list } = node;
  const { source } = file;
  const start = list.declarations.findLast(({ end }) => end <= node.pos)?.end ?? list.getStart();
  const keyword = source.slice(list.getStart(), list.declarations.pos);
  const target = applyPatches(source.slice(0, name.end), instrument(name, file));
  const value = ts.isIdentifier(name) ? SCRATCH : `${HOOKS}.unpack(${SCRATCH})`;
  const left = source.slice(start, name.getStart()) + source.slice(name.end, initializer.pos);
  const attempt = `;${SCRATCH} = void 0; ${startOfAttempt(list.parent)}${SCRATCH} =`;
  return [
    { start, end: initializer.pos, replacement: attempt + left.replace(/./g, "") },
    closing(node.end, `${END_OF_ATTEMPT} ${keyword} ${target.slice(name.getStart())} = ${value}`),
  ];
};

/** Gives `{ let rounds = 0, next = …; while (…) { if (++rounds === next) next = checkLoop(…); … } }`. */
const loopCheck: Finder = (node, { role }) => {
  if (role !== "student" || !ts.isIterationStatement(node, true)) return undefined;
  if (ts.isLabeledStatement(node.parent)) return undefined;
  let loop: ts.IterationStatement | ts.LabeledStatement = node;
  while (ts.isLabeledStatement(loop)) loop = loop.statement as ts.IterationStatement;
  const body = loop.statement;
  const { line, column } = placeOf(node);
  const [rounds, next] = [`${HOOKS}Rounds`, `${HOOKS}Next`];
  const check = `if (++${rounds} === ${next}) ${next} = ${HOOKS}.checkLoop(${line}, ${column}, ${rounds});`;
  return [
    ...around(node, `{ let ${rounds} = 0, ${next} = ${FIRST_LOOP_CHECK};`, "}"),
    ...(ts.isBlock(body) ? [opening(body.statements.pos, check)] : around(body, `{${check}`, "}")),
  ];
};

/** In `{ default: … }`, a nameless function takes the name that it should. */
const defaultExport: Finder = (node, { defaultValue }) =>
  node === defaultValue ? around(node, ` ${HOOKS}.export({ default: `, "});") : undefined;

/** An import is read at each use, since its module may change it. */
const importUse: Finder = (node, { importUses, role }) => {
  if (isImportMeta(node) || node.kind === ts.SyntaxKind.ImportKeyword)
    return replaced(node, `${HOOKS}.${node.getText()}`);
  if (!ts.isIdentifier(node)) return undefined;
  const { parent, text } = node;
  const value = importUses.has(node) ? `${HOOKS}.imported.${text}` : text;
  // A step finds its names by `with`, whose object would be the `this` of each call.
  if (value === text && (role !== "snippet" || text === "eval")) return undefined;
  const isCalled = ts.isCallExpression(parent)
    ? parent.expression === node
    : ts.isTaggedTemplateExpression(parent);
  if (isCalled) return replaced(node, `(0, ${value})`);
  const isShorthand = ts.isShorthandPropertyAssignment(parent) && parent.name === node;
  return replaced(node, isShorthand && value !== text ? `${text}: ${value}` : value);
};

const replaceableLiteral: Finder = (node, { replaceable }) => {
  if (!ts.isStringLiteralLike(node) || !replaceable.includes(node.text)) return undefined;
  const { parent } = node;
  const { name, propertyName } = parent as Partial<ts.BindingElement>;
  const isFixed =
    [name, propertyName].some((key: unknown) => key === node) ||
    isSpecifier(node) ||
    ts.isTaggedTemplateExpression(parent) ||
    ts.isEnumMember(parent);
  return isFixed ? undefined : replaced(node, ` ${HOOKS}.literal(${node.getText()})`);
};

/** Only an error made on the spot is marked, so that to pass on a stray one is not deliberate. */
const freshError: Finder = (node) =>
  (ts.isNewExpression(node) || ts.isCallExpression(node)) && ts.isThrowStatement(node.parent)
    ? around(node, ` ${HOOKS}.thrown(`, ")")
    : undefined;

const catchClause: Finder = (node) => {
  if (!ts.isCatchClause(node)) return undefined;
  const name = node.variableDeclaration?.name;
  const error = name && ts.isIdentifier(name) ? name.text : "";
  return [opening(node.block.statements.pos, `${HOOKS}.caught(${error});`)];
};

/** So that a stub can take its place. */
const helperConstant: Finder = (node, { role }) => {
  if (role !== "helper" || !isExportedVariable(node)) return undefined;
  const list = node.declarationList;
  const keyword = { start: list.getStart(), end: list.declarations.pos, replacement: "let" };
  return list.flags & ts.NodeFlags.Const ? [keyword] : undefined;
};

const resultOfSnippet: Finder = (node, { role }) =>
  role === "snippet" &&
  ts.isExpressionStatement(node) &&
  node === node.getSourceFile().statements.at(-1)
    ? [opening(node.getStart(), "return ")]
    : undefined;

/** As TypeScript does, so that they come before the other fields. Sucrase only assigns them. */
const parameterProperties: Finder = (node) => {
  if (!ts.isConstructorDeclaration(node)) return undefined;
  const fields = node.parameters.filter((each) => ts.isParameterPropertyDeclaration(each, node));
  const declarations = fields.map(({ name }) => `${name.getText()};`).join("");
  return [opening(node.parent.members.pos, declarations)];
};

/** Without it, a statement would run on into a hook that starts with a bracket, or past a type. */
const semicolon: Finder = (node) =>
  isSimple(node) && !node.getText().endsWith(";") ? [closing(node.end, ";")] : undefined;

/** Outermost first, for those that patch the same node. */
const FINDERS = [
  loopCheck,
  resultOfSnippet,
  semicolon,
  abandonableValue,
  defaultExport,
  freshError,
  importUse,
  replaceableLiteral,
  catchClause,
  helperConstant,
  parameterProperties,
];

type TopLevelVariable = ts.VariableDeclaration & {
  initializer: ts.Expression;
  parent: ts.VariableDeclarationList;
};

/** A function or a class must be left where it is, since it takes its name from its variable. */
function isAbandonable(node: ts.Node, { role }: InstrumentedFile): node is TopLevelVariable {
  if (role !== "student" || !ts.isVariableDeclaration(node) || !node.initializer) return false;
  const statement = node.parent.parent;
  if (!ts.isVariableStatement(statement) || !ts.isSourceFile(statement.parent)) return false;
  const value = unwrap(node.initializer);
  return !ts.isFunctionLike(value) && !ts.isClassLike(value) && !ts.isLiteralExpression(value);
}

/** It does something, and declares nothing that must stay in the file's own scope. */
function isAction(statement: ts.Node): boolean {
  if (ts.isLabeledStatement(statement)) return isAction(statement.statement);
  if (ts.isExportAssignment(statement)) return !statement.isExportEquals;
  const declares = ts.isDeclarationStatement(statement) || ts.isVariableStatement(statement);
  return ts.isStatement(statement) && !declares && !ts.isEmptyStatement(statement);
}

/** A statement that may end in an expression. */
function isSimple(node: ts.Node): boolean {
  return (
    ts.isExpressionStatement(node) ||
    ts.isVariableStatement(node) ||
    ts.isReturnStatement(node) ||
    ts.isThrowStatement(node) ||
    ts.isExportAssignment(node) ||
    ts.isImportEqualsDeclaration(node)
  );
}

function startOfAttempt(statement: ts.Node): string {
  return `if (${HOOKS}.enter(${placeOf(statement).line})) try {`;
}

function around(node: ts.Node, before: string, after: string): PatchGroup {
  return [opening(node.getStart(), before), closing(node.end, after)];
}

function replaced(node: ts.Node, replacement: string): PatchGroup {
  return [{ start: node.getStart(), end: node.end, replacement }];
}
