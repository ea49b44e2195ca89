/** A statement is taken out, moved, repeated, put under a condition, or exchanged for the reference's. */

import { replacing } from "../../model/source/edit.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import {
  filling,
  type Gap,
  gapsAround,
  indented,
  mayExit,
  removing,
  stepOf,
  unindented,
} from "../source/layout.js";
import {
  assignmentIn,
  bodyOf,
  isExit,
  isTarget,
  linesOf,
  sizeOf,
  statementsOf,
} from "../source/nodes.js";
import { borrowedFor } from "../values/borrowing.js";
import type { Term } from "../values/term.js";
import type { Candidate, EditOperator, TermSource } from "./candidate.js";

/** In statements of the same function. */
const FURTHEST_MOVE = 6;

/** Text that an edit writes may have its lines uncounted, so it holds no loop that could go on for ever. */
export function isPortable(statement: SyntaxNode): boolean {
  const isDefinition = statement.kind === "function" || statement.kind === "class";
  return (
    !isDefinition && statement.descendants("for", "while").every((loop) => loop.field("iterable"))
  );
}

export const deleted: EditOperator = (node, { site }) => {
  const { syntax } = site.situation;
  if (!node.isStatement || /^(function|class|empty|declare)$/.test(node.kind)) return [];
  const cost = 2.9 + 0.12 * sizeOf(node);
  const whole: Candidate = { operator: "delete", node, changes: [removing(node, syntax)], cost };
  const body = bodyOf(node);
  const [first, last] = [body[0], body.at(-1)];
  if (!first || !last || node.role === "else" || node.field("else") || !body.every(isPortable))
    return [whole];
  const changes = [replacing(node, indented(unindented(first, last), node))];
  return [whole, { operator: "unwrap", node, changes, cost: 4.2 }];
};

/** Alone, or with those that follow it. To change only how far it is indented is the likeliest. */
export const moved: EditOperator = (node, { site }) => {
  const { syntax } = site.situation;
  if (!node.isStatement || (node.role === "else" && node.kind === "if") || node.kind === "empty")
    return [];
  const all = statementsOf(node.scope);
  const rest =
    node.parent?.kind === "block"
      ? node.parent.children.filter(({ start }) => start >= node.start)
      : [node];
  site.situation.charge(10 * all.length);
  const index = all.indexOf(node);
  const holds = (outer: SyntaxNode): boolean => outer.start <= node.start && node.end <= outer.end;
  const gaps = all
    .filter((each, at) => Math.abs(at - index) <= FURTHEST_MOVE || holds(each))
    .flatMap((each): Gap[] => [
      ...gapsAround(each),
      ...(holds(each) && each.parent?.kind === "block"
        ? [{ neighbour: each, side: "before" } as const]
        : []),
    ]);
  return rest
    .filter((_, at) => at < 4 || at === rest.length - 1)
    .flatMap((last) => {
      if (!rest.filter(({ end }) => end <= last.end).every(isPortable)) return [];
      const removal = removing(node, syntax, last);
      return gaps.flatMap((gap): Candidate[] => {
        const { neighbour, side } = gap;
        const isOwn = neighbour.start >= node.start && neighbour.end <= last.end;
        if (isOwn || (side === "after" && neighbour === node.sibling(-1))) return [];
        if (isExit(last) && !mayExit(gap)) return [];
        const added = filling(gap, unindented(node, last), syntax);
        const [from, to] =
          added.start < node.start ? [added.start, node.start] : [last.end, added.start];
        const passed = all.filter(
          ({ start, parent }) =>
            start >= from &&
            start < to &&
            !((parent?.statement.start ?? 0) >= from && (parent?.end ?? 0) <= to),
        ).length;
        if (last !== node && passed > 0) return [];
        const cost =
          2.8 +
          Math.log2(1 + passed) * 0.7 +
          Number(last !== node) * 0.5 +
          Number(isExit(last) && bodyOf(node.scope).at(-1) === last) +
          Number(side === "else") * 2;
        return [{ operator: "move", node, changes: [removal, added], cost, gap }];
      });
    });
};

/** A variable is given its first value again, in each call or round that goes on to use it. */
export const repeated: EditOperator = (node, { site }) => {
  const { syntax } = site.situation;
  const [name, value] = (["target", "value"] as const).map((role) =>
    assignmentIn(node)?.field(role),
  );
  if (!node.isStatement || !name || !value || value.descendants("name").length > 0) return [];
  return node.scope
    .descendants("function", "for", "while")
    .filter(({ start }) => start > node.start)
    .flatMap((outer) => bodyOf(outer).find((each) => each.mentionsOf(name.text)[0]) ?? [])
    .map((neighbour) => ({
      operator: "insert",
      node,
      changes: [
        filling(
          { neighbour, side: "before" },
          `${name.text} = ${value.text}${syntax.terminator}`,
          syntax,
        ),
      ],
      // A function seldom means to go on from what its last call left.
      cost:
        neighbour.scope !== node.scope && neighbour.mentionsOf(name.text).some(isTarget)
          ? 1.5
          : 3.2,
    }));
};

/** A statement that runs always, and should run only when one of the terms says so. */
export function guardedBy(terms: TermSource): EditOperator {
  return (node, context) => {
    if (
      !node.isStatement ||
      !/^(expression|return|jump)$/.test(node.kind) ||
      node.parent?.kind !== "block"
    )
      return [];
    const { states, situation } = context.site;
    // It must let the statement run for every case that passes, and stop it for one that fails.
    const tells = ({ values }: Term): boolean =>
      values.includes(false) &&
      values.includes(true) &&
      states.every(
        ({ verdict }, at) =>
          values[at] === true ||
          (values[at] === false && (verdict.outcome !== "passed" || !isExit(node))),
      );
    return terms(context.site)
      .filter(tells)
      .map(({ text, cost, isBorrowed }) => ({
        operator: "wrap",
        node,
        changes: [
          replacing(
            node,
            indented(situation.syntax.branch(text, unindented(node), stepOf(node)), node),
          ),
        ],
        cost: 3 + cost,
        isBorrowed,
      }));
  };
}

/** A statement of the reference's in the place of one of the student's. */
export const borrowedStatement: EditOperator = (node, { site }) => {
  if (!node.isStatement || node.role === "else" || /^(function|class)$/.test(node.kind)) return [];
  const [first, last] = linesOf(node);
  return borrowedFor(node.scope, site.situation)
    .filter(
      (piece) =>
        piece.node.isStatement &&
        piece.node.role !== "else" &&
        isPortable(piece.node) &&
        piece.text !== node.text,
    )
    .map(({ node: model, text, cost }) => ({
      operator: "replace",
      node,
      changes: [replacing(node, indented(unindented(model, model, text), node))],
      cost:
        1.5 +
        cost +
        0.08 * sizeOf(node) +
        0.3 * (last - first) +
        2.5 * Number(model.kind !== node.kind),
      isBorrowed: true,
    }));
};
