import { ts } from "ts-morph";
import { HOOKS, type Hooks } from "../code.js";

const { factory } = ts;

export function hook(name: keyof Hooks): ts.Expression {
  return factory.createPropertyAccessExpression(factory.createIdentifier(HOOKS), name);
}

export function callHook(name: keyof Hooks, ...args: ts.Expression[]): ts.Expression {
  return factory.createCallExpression(hook(name), undefined, args);
}

/** `(0, callee)`, which is called with no `this`. */
export function withoutThis(callee: ts.Expression): ts.Expression {
  const comma = factory.createComma(factory.createNumericLiteral(0), callee);
  return factory.createParenthesizedExpression(comma);
}
