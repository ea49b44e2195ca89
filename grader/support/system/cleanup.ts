const pending = new Set<() => void>();

process.on("exit", () => {
  // Latest first: a process goes before the folder that it works in.
  for (const cleanUp of [...pending].reverse()) cleanUp();
});

/** Returns a function that cleans up once. If nothing calls it, the end of this process does. */
export function cleanUpOnExit(action: () => void): () => void {
  const cleanUp = (): void => {
    if (pending.delete(cleanUp)) action();
  };
  pending.add(cleanUp);
  return cleanUp;
}
