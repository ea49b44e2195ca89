/** Another name in the place of one that is set, called or unknown. */

import { replacing } from "../../model/source/edit.js";
import { namesIn } from "../../model/source/names.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { unique } from "../../support/collections.js";
import { nearest } from "../../support/words.js";
import { isTarget, nameOfFunction, parametersOf, variablesOf } from "../source/nodes.js";
import type { Candidate, EditOperator } from "./candidate.js";

/** One that nothing defines is changed wherever it stands. */
export const otherName: EditOperator = (node, { site, target }) => {
  const { syntax, functions } = site.situation;
  const variables = site.variables().map(({ text }) => text);
  const owner = node.enclosing("class");
  const members = (owner?.descendants("member", "function") ?? []).flatMap((each) =>
    each.field("object")?.text === syntax.self
      ? (each.field("property")?.text ?? [])
      : (nameOfFunction(each) ?? []),
  );
  const naming = (mentions: SyntaxNode[], name: string, cost: number): Candidate => ({
    operator: "replace",
    node,
    changes: mentions.map((each) => replacing(each, name)),
    cost:
      nearest(node.text, [name]) && Math.min(node.text.length, name.length) > 1 ? cost - 1.5 : cost,
  });
  const others = (names: string[], mentions = [node], cost = 3): Candidate[] =>
    unique(names)
      .filter((name) => name !== node.text)
      .map((name) => naming(mentions, name, cost));

  if (node.role === "name" && node.parent?.kind === "function" && owner)
    return nearest(node.text, [syntax.initialiser]) ? others([syntax.initialiser]) : [];
  if (node.role === "property")
    return node.parent?.field("object")?.text === syntax.self ? others(members) : [];
  if (node.kind !== "name") return [];
  const asMember = members.includes(node.text) ? others([`${syntax.self}.${node.text}`]) : [];
  const ownFunctions = functions.flatMap((each) => nameOfFunction(each) ?? []);
  const ending = target.observation.steps.at(-1)?.ending;
  if (ending?.kind === "threw" && ending.error.unknownName === node.text) {
    const mentions = node.scope.mentionsOf(node.text);
    const library = syntax.families
      .flat()
      .concat(Object.values(syntax.operations).flat().flatMap(namesIn));
    const owners = node.role === "callee" ? [syntax.maths.name, ...variables] : [syntax.maths.name];
    const qualified = [
      ...owners.map((owner) => `${owner}.${node.text}`),
      JSON.stringify(node.text),
    ];
    const near = nearest(node.text, [...library, ...syntax.truths, ...syntax.nothings]);
    // The variable that was meant is most likely one that has just been named.
    const earlier = node.scope
      .descendants("name")
      .filter(({ start }) => start < node.statement.start);
    const named = [
      ...earlier.map(({ text }) => text).reverse(),
      ...variables,
      ...variablesOf(node.scope),
    ];
    const assigned = node.role === "value" ? node.parent?.field("target")?.text : undefined;
    const meant = unique(named)
      .filter((it) => it !== assigned)
      .filter((it) => variables.includes(it) || variablesOf(node.scope).includes(it));
    return [
      ...asMember,
      ...meant.flatMap((name, at) => others([name], mentions, 2.3 + Math.min(at, 5) / 20)),
      ...others([...ownFunctions, ...qualified, ...(near ? [near] : [])], mentions, 2.5),
    ];
  }
  const given = node.parent?.fields("argument").length;
  const alike = functions.filter((each) => parametersOf(each).length === given);
  if (node.role === "callee")
    return others([
      ...(ownFunctions.includes(node.text) ? alike.flatMap((it) => nameOfFunction(it) ?? []) : []),
      ...(/^(exit|quit)$/.test(node.text) ? [syntax.print] : []),
    ]);
  const isSet = isTarget(node) && node.statement.kind === "expression";
  return [
    ...asMember,
    ...(isSet ? others([...variables, ...variablesOf(node.scope)], [node], 3.3) : []),
  ];
};
