import { groupBy } from "../../support/collections.js";

interface Edge {
  from: string;
  to: string;
}

/** The edges that lie on a cycle, by Kosaraju's two searches. */
export function edgesOnCycles<Each extends Edge>(edges: Each[]): Each[] {
  const backward = groupBy(edges, ({ to }) => to);
  const components = new Map<string, string>();
  for (const root of finishingOrder(edges).reverse()) {
    const pending = [root];
    for (const node of pending) {
      if (components.has(node)) continue;
      components.set(node, root);
      for (const { from } of backward.get(node) ?? []) pending.push(from);
    }
  }
  return edges.filter(({ from, to }) => components.get(from) === components.get(to));
}

function finishingOrder(edges: Edge[]): string[] {
  const forward = groupBy(edges, ({ from }) => from);
  const seen = new Set<string>();
  const finished: string[] = [];
  const pending = [...forward.keys()].map((node) => ({ node, isDone: false }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, isDone } = next;
    if (isDone) finished.push(node);
    if (seen.has(node)) continue;
    seen.add(node);
    pending.push({ node, isDone: true });
    for (const { to } of forward.get(node) ?? []) pending.push({ node: to, isDone: false });
  }
  return finished;
}
