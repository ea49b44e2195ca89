import { cleanUpOnExit } from "../support/system/cleanup.js";

export interface Progress {
  show(done: number, total: number): void;
  clear(): void;
}

const BAR_WIDTH = 30;
const CLEAR_LINE = "\r\x1b[K";

/** A bar on standard error, where that is a terminal. */
export function progressBar(label: string): Progress {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return { show: () => {}, clear: () => {} };
  const started = Date.now();
  return {
    show(done, total) {
      const filled = Math.round((done / Math.max(total, 1)) * BAR_WIDTH);
      const left = Math.ceil(((Date.now() - started) / Math.max(done, 1) / 1000) * (total - done));
      const estimate = done >= 10 && done < total ? `, about ${left} s left` : "";
      stderr.write(
        `${CLEAR_LINE}${label} ${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${done}/${total}${estimate}`,
      );
    },
    clear: cleanUpOnExit(() => stderr.write(CLEAR_LINE)),
  };
}
