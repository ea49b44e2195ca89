/** tree-sitter walks the whole tree for each search, and for each parent. Here it is walked once. */

import type { Node, Tree } from "web-tree-sitter";
import { getOrInsert } from "../../../support/collections.js";

interface Entry {
  node: Node;
  type: string;
  depth: number;
  parent?: Entry;
}

interface Index {
  /** By the id of each named node, in the order of the source. */
  entries: Map<number, Entry>;
  /** By a list of types, and then by a node's id. */
  ancestors: Map<string, Map<number, Node | undefined>>;
}

const indexes = new WeakMap<Tree, Index>();

/** All of a file's, in the order of the source. */
export function nodesOfType({ root }: { root: Node }, ...types: string[]): Node[] {
  return [...indexOf(root).entries.values()]
    .filter(({ type }) => types.includes(type))
    .map(({ node }) => node);
}

export function parentOf(node: Node): Node | undefined {
  return indexOf(node).entries.get(node.id)?.parent?.node;
}

/** Worked out for all nodes at once, since `a + b + …` is as deep as it is long. */
export function enclosing(node: Node, ...types: string[]): Node | undefined {
  const { entries, ancestors } = indexOf(node);
  const byId = getOrInsert(ancestors, types.join(), () => {
    const found = new Map<number, Node | undefined>();
    for (const [id, { parent }] of entries)
      if (parent)
        found.set(id, types.includes(parent.type) ? parent.node : found.get(parent.node.id));
    return found;
  });
  return byId.get(node.id);
}

export function nodeDeeperThan(limit: number, root: Node): Node | undefined {
  return [...indexOf(root).entries.values()].find(({ depth }) => depth > limit)?.node;
}

function indexOf({ tree }: Node): Index {
  const known = indexes.get(tree);
  if (known) return known;
  const index: Index = { entries: new Map(), ancestors: new Map() };
  const pending: Entry[] = [{ node: tree.rootNode, type: tree.rootNode.type, depth: 0 }];
  for (let parent = pending.pop(); parent; parent = pending.pop()) {
    index.entries.set(parent.node.id, parent);
    for (const node of parent.node.namedChildren.toReversed())
      pending.push({ node, type: node.type, depth: parent.depth + 1, parent });
  }
  indexes.set(tree, index);
  return index;
}
