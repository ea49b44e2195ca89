import { ts } from "ts-morph";
import type {
  FunctionFact,
  StatedType,
  StringFact,
  VariableFact,
} from "../../../model/source/outline.js";
import {
  descendants,
  isExportsAssignment,
  placeAt,
  placeOf,
  topLevelVariables,
  unwrap,
} from "../analyser/nodes.js";
import { isSpecifier } from "../analyser/resolve.js";
import type { Unit } from "../analyser/unit.js";
import { functionComment } from "./comments.js";
import { type Naming, namingOf, wholeExportOf } from "./named-functions.js";
import { idOf, isMethod } from "./uses.js";

type FunctionNode = ts.FunctionLikeDeclaration;

interface NamedFunction {
  /** The function's own declaration, or that of the variable or export which holds it. */
  declaration: ts.Node;
  name: ts.Node;
  node: FunctionNode;
  /** The name that the checks know it by, where it is the file's only export. */
  standsFor?: string;
}

export function findFunctions(unit: Unit, checker: ts.TypeChecker): FunctionFact[] {
  const { file, provided } = unit;
  return namedFunctions(unit).flatMap((named) => {
    const { declaration, name, node, standsFor } = named;
    const { body } = node;
    if (!body) return [];
    return {
      id: idOf(declaration),
      name: standsFor ?? name.getText(),
      at: placeOf(name),
      lastLine: placeAt(file, node.end).line,
      topLevel: !isMethod(declaration) && isTopLevel(named, unit),
      owner: isMethod(declaration)
        ? ts.getNameOfDeclaration(declaration.parent as ts.ClassLikeDeclaration)?.getText()
        : undefined,
      provided,
      ...statedTypes(named, checker),
      documentation: { comment: functionComment(declaration, body) || overloadComment(node) },
      unwritten:
        !ts.isConstructorDeclaration(node) &&
        ts.isBlock(body) &&
        body.statements.every(doesNothing),
    };
  });
}

export function findVariables({ file }: Unit, checker: ts.TypeChecker): VariableFact[] {
  const declared = topLevelVariables(file).map(({ name, initializer }) => ({ name, initializer }));
  const exported = file.statements
    .flatMap((statement) => (ts.isExpressionStatement(statement) ? statement.expression : []))
    .flatMap((expression) => (isExportsAssignment(expression) && namingOf(expression)) || [])
    .map(({ name, value }) => ({ name, initializer: value as ts.Expression }));
  return [...declared, ...exported].flatMap(({ name, initializer }) => {
    if (!ts.isIdentifier(name)) return [];
    const type = initializer && checker.getTypeAtLocation(unwrap(initializer));
    const value = type?.isStringLiteral() || type?.isNumberLiteral() ? type.value : undefined;
    return { name: name.text, at: placeOf(name), value };
  });
}

export function findStrings({ file }: Unit): StringFact[] {
  return descendants(file).flatMap((node) =>
    (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) && !isSpecifier(node)
      ? { text: node.text, at: placeOf(node) }
      : [],
  );
}

function namedFunctions({ file, soleExport }: Unit): NamedFunction[] {
  const nodes = descendants(file);
  const named = nodes.flatMap((node) => namedFunction(node) ?? []);
  const declaration = soleExport && nodes.findLast(wholeExportOf);
  const value = declaration && wholeExportOf(declaration);
  if (!value) return named;
  const known = named.find(
    ({ name, node }) => node === value || name.getText() === value.getText(),
  );
  const sole = known ?? asFunction({ declaration, name: value, value });
  return sole
    ? [...named.filter((each) => each !== known), { ...sole, standsFor: soleExport }]
    : named;
}

function namedFunction(node: ts.Node): NamedFunction | undefined {
  if (isMethod(node)) {
    const member = node as ts.MethodDeclaration | ts.PropertyDeclaration;
    const keyword = node
      .getChildren()
      .find(({ kind }) => kind === ts.SyntaxKind.ConstructorKeyword);
    const value = ts.isPropertyDeclaration(member) ? (member.initializer as FunctionNode) : member;
    return { declaration: node, name: member.name ?? keyword ?? node, node: value };
  }
  const naming = namingOf(node);
  return naming && asFunction(naming);
}

function asFunction({ declaration, name, value }: Naming): NamedFunction | undefined {
  return ts.isFunctionLike(value) ? { declaration, name, node: value as FunctionNode } : undefined;
}

/** One in a block counts where a check calls it, and can: not all there is the block's own. */
function isTopLevel(named: NamedFunction, { file, isModule, tested }: Unit): boolean {
  const { declaration, name, standsFor } = named;
  if (ts.findAncestor(declaration, ts.isStatement)?.parent === file) return true;
  const isTested = standsFor !== undefined || tested.includes(name.getText());
  if (!isTested || ts.findAncestor(declaration.parent, ts.isFunctionLike)) return false;
  if (ts.isFunctionDeclaration(declaration)) return !isModule;
  return !(ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.BlockScoped);
}

function statedTypes(
  { declaration, node }: NamedFunction,
  checker: ts.TypeChecker,
): Pick<FunctionFact, "params" | "returns"> {
  // `const f: (a: string) => void = …` states its types too, as does a JSDoc @type.
  const whole =
    (ts.isVariableDeclaration(declaration) && declaration.type) || ts.getJSDocType(declaration);
  const inJavaScript = /\.[mc]?js$/.test(node.getSourceFile().fileName);
  const [declared] =
    whole && (inJavaScript || !ts.isJSDocTypeExpression(whole.parent))
      ? checker.getTypeFromTypeNode(whole).getCallSignatures()
      : [];
  const signature = declared ?? checker.getSignatureFromDeclaration(node);

  const params = node.parameters.map((parameter, index) => {
    const stated = declared || parameter.type || (inJavaScript && ts.getJSDocType(parameter));
    const symbol = signature?.parameters[index];
    return {
      name: parameter.name.getText(),
      type:
        stated && symbol
          ? spellingsOf(checker.getTypeOfSymbol(symbol), parameter.type, checker)
          : undefined,
    };
  });
  if (ts.isConstructorDeclaration(node)) return { params, returns: ["void"] };
  const stated = declared || node.type || (inJavaScript && ts.getJSDocReturnType(node));
  const result =
    stated && signature ? checker.getAwaitedType(signature.getReturnType()) : undefined;
  return { params, returns: result && spellingsOf(result, node.type, checker) };
}

function spellingsOf(
  type: ts.Type,
  written: ts.TypeNode | undefined,
  checker: ts.TypeChecker,
): StatedType {
  const byName = checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation);
  return [typeName(type, checker), byName, ...(written ? [written.getText()] : [])];
}

/** A type as `assignment.yaml` would spell it, seeing through aliases and `readonly`. */
function typeName(type: ts.Type, checker: ts.TypeChecker): string {
  if (type.flags & ts.TypeFlags.VoidLike) return "void";
  const [element] = checker.isArrayType(type)
    ? checker.getTypeArguments(type as ts.TypeReference)
    : [];
  const flags = ts.TypeFormatFlags.InTypeAlias | ts.TypeFormatFlags.NoTruncation;
  if (!element) return checker.typeToString(type, undefined, flags);
  const name = typeName(element, checker);
  return /\||=>/.test(name) ? `(${name})[]` : `${name}[]`;
}

function doesNothing(statement: ts.Statement): boolean {
  return ts.isReturnStatement(statement) ? !statement.expression : ts.isThrowStatement(statement);
}

function overloadComment(node: FunctionNode): string {
  const siblings = ts.isSourceFile(node.parent)
    ? node.parent.statements.filter(ts.isFunctionDeclaration)
    : [];
  const overloads = siblings.filter(
    (other) => !other.body && other.name?.text === node.name?.getText(),
  );
  return overloads.map((other) => functionComment(other, other)).join("\n");
}
