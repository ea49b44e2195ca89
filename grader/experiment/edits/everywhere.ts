/** A mistake is often a habit, so an edit is also made at every matching place. */

import type { Replacement, SyntaxKind, SyntaxNode } from "../../model/source/syntax.js";
import { unique } from "../../support/collections.js";
import { isComparison, isExpression, operandsOf } from "../source/nodes.js";
import { otherItems } from "./calls.js";
import {
  amended,
  atOnce,
  type Candidate,
  type EditContext,
  type EditOperator,
} from "./candidate.js";
import { otherText } from "./literals.js";
import { otherKeyword } from "./replace.js";

const MOST_PLACES = 8;
/** These make the same change to nodes that differ in their text. */
const AT_UNLIKE_NODES: Partial<Record<SyntaxKind, EditOperator>> = {
  string: otherText,
  if: otherKeyword,
  call: otherItems,
};

/** In its own statement, in its function, and for a text or a call in the whole file. */
export function everywhere(candidate: Candidate, context: EditContext): Candidate[] {
  const { node, changes, gap, operator } = candidate;
  const isVariable = node.kind === "name" && !/^(callee|property)$/.test(node.role ?? "");
  const isKeyword = node.kind === "if" && operator === "replace";
  if (gap || (isVariable && operator !== "wrap") || (node.isStatement && !isKeyword)) return [];
  const effectOf = (some: Replacement[]): string =>
    some
      .map((it) => `${node.file.text.slice(it.start, it.end).trim()}→${it.replacement.trim()}`)
      .join();
  const isSame = (some: Replacement[]): boolean => effectOf(some) === effectOf(changes);
  const changesAt = (twin: SyntaxNode): Replacement[] | undefined => {
    const shifted = changes.map((it) => {
      const shift = it.start === node.start ? twin.start - node.start : twin.end - node.end;
      return { ...it, start: it.start + shift, end: it.end + shift };
    });
    if (twin.text === node.text && !isKeyword)
      return isVariable && !isExpression(twin) ? undefined : shifted;
    // Both sides of a comparison or of an exchange may need the same.
    const isBeside =
      twin.statement === node.statement && (twin.end <= node.start || twin.start >= node.end);
    if (/wrap/.test(operator)) return isBeside && isSame(shifted) ? shifted : undefined;
    return AT_UNLIKE_NODES[twin.kind]?.(twin, context).find((it) => isSame(it.changes))?.changes;
  };
  const others = unique([
    ...node.root.descendants(node.kind),
    ...(isComparison(node.parent) ? operandsOf(node.parent) : []),
  ]);
  context.site.situation.charge(others.length);
  const all = others.flatMap((twin) => {
    const own = twin !== node && changesAt(twin);
    return own ? amended(candidate, { node: twin, changes: own }) : [];
  });
  const same = all.filter((it) => it.node.text === node.text || !/wrap/.test(operator));
  const near = same.filter((it) => it.node.scope === node.scope);
  const beside = all.filter(
    ({ node: { statement, parent } }) =>
      statement === node.statement && (parent === node.parent || operator === "unwrap"),
  );
  return [beside, near, node.kind === "string" || node.role === "callee" ? same : []]
    .filter(({ length }) => length > 0 && length <= MOST_PLACES)
    .map((some) => atOnce([amended(candidate, {}), ...some]));
}
