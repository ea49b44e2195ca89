import { ts } from "ts-morph";
import { unwrap } from "../analyser/nodes.js";

/** A comment for tools, or one with no words, documents nothing. */
const NOT_PROSE = /^\W*(@ts-|eslint-|biome-ignore|prettier-ignore|<reference|$)/;

/** The comments that open the file, other than the one that belongs to its first function. */
export function fileComment(file: ts.SourceFile): string {
  const first = file.statements.find((statement) => !isPreamble(statement));
  const header = file.statements.slice(0, first ? file.statements.indexOf(first) + 1 : undefined);
  if (header.length === 0) return textOf(file, commentsAt(file, 0));
  const found = header.flatMap((statement, index) => {
    const comments = commentsAt(file, statement.pos);
    const own = attachedTo(statement, comments);
    const detached = comments.filter((comment) => !own.includes(comment));
    // Below the imports, only a /** */ that stands apart is taken to be about the file.
    if (index > 0 && !header.slice(0, index).every(ts.isExpressionStatement)) {
      return detached.filter((comment) => file.text.startsWith("/**", comment.pos));
    }
    return definesFunction(statement) ? detached : comments;
  });
  return textOf(file, found);
}

/** The comment that stands above the function, or a `/**` one that opens its body. */
export function functionComment(declaration: ts.Node, body: ts.Node): string {
  const file = declaration.getSourceFile();
  const statement =
    ts.findAncestor(
      declaration,
      (node) => ts.isStatement(node) || ts.isClassElement(node) || ts.isObjectLiteralElement(node),
    ) ?? declaration;
  const comments = commentsAt(file, statement.pos);
  // At the top of a file, a first comment that stands apart is the file's.
  const attached = attachedTo(statement, comments);
  const above = comments.filter(
    (comment, index) => statement.pos > 0 || index > 0 || attached.includes(comment),
  );
  const inside = ts.isBlock(body) ? commentsAt(file, body.getStart() + 1) : [];
  return textOf(file, [
    ...above,
    ...inside.filter((comment) => file.text.startsWith("/**", comment.pos)),
  ]);
}

function textOf(file: ts.SourceFile, comments: ts.CommentRange[]): string {
  return comments.map(({ pos, end }) => file.text.slice(pos, end)).join("\n");
}

function commentsAt(file: ts.SourceFile, offset: number): ts.CommentRange[] {
  const comments = ts.getLeadingCommentRanges(file.text, offset) ?? [];
  return comments.filter(({ pos, end }) => !NOT_PROSE.test(file.text.slice(pos, end)));
}

/**
 * The last comment before a statement, unless a blank line parts them. A run of `//` lines is one
 * comment.
 */
function attachedTo(statement: ts.Node, comments: ts.CommentRange[]): ts.CommentRange[] {
  const { text } = statement.getSourceFile();
  const attached: ts.CommentRange[] = [];
  let next = statement.getStart();
  for (const comment of comments.toReversed()) {
    const joins = attached.every(
      ({ kind }) => kind === comment.kind && kind === ts.SyntaxKind.SingleLineCommentTrivia,
    );
    if (!joins || /\n[ \t]*\n/.test(text.slice(comment.end, next))) break;
    attached.push(comment);
    next = comment.pos;
  }
  return attached;
}

function isPreamble(statement: ts.Statement): boolean {
  if (ts.isExpressionStatement(statement)) return ts.isStringLiteral(statement.expression);
  if (ts.isVariableStatement(statement)) return /=\s*require\(/.test(statement.getText());
  return ts.isImportDeclaration(statement) || ts.isImportEqualsDeclaration(statement);
}

function definesFunction(statement: ts.Statement): boolean {
  if (!ts.isVariableStatement(statement)) return ts.isFunctionDeclaration(statement);
  return statement.declarationList.declarations.some(
    ({ initializer }) => initializer !== undefined && ts.isFunctionLike(unwrap(initializer)),
  );
}
