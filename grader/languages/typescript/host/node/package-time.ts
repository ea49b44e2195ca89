/** The time that an assignment's packages take to import is the course's, and not the program's. */

const { cpuUsage } = process;

let announce: ((module?: string) => void) | undefined;
const announced = new Set<string>();
let excusedSeconds = 0;

/** For one task. `listener` hears when an import begins, and with no module when it is over. */
export function watchImports(listener: (module?: string) => void): void {
  announce = listener;
  announced.clear();
}

/** Returns what ends it. A module is excused once in a task, so that a loop cannot hide in it. */
export function beginImport(module: string): () => void {
  if (announced.has(module)) return () => {};
  announced.add(module);
  announce?.(module);
  const before = programCpuSeconds();
  return () => {
    excusedSeconds += programCpuSeconds() - before;
    announce?.();
  };
}

/** All that this process has used, but for those imports. */
export function programCpuSeconds(): number {
  const { user, system } = cpuUsage();
  return (user + system) / 1e6 - excusedSeconds;
}
