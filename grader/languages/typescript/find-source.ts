import { extname, join } from "pathe";
import { EXTENSIONS } from "./code.js";

/** Which of `paths` an import of `wanted` means: `a.ts` for `a`, or for `a.js`. */
export function findSource(wanted: string, paths: string[]): string | undefined {
  const stem = EXTENSIONS.includes(extname(wanted)) ? wanted.replace(/\.\w+$/, "") : wanted;
  const guesses = [stem, join(stem, "index")].flatMap((base) =>
    EXTENSIONS.map((extension) => base + extension),
  );
  // JavaScript beside TypeScript of the same name is likely to be stale output of the compiler.
  const written = guesses.filter((path) => path.startsWith(`${stem}.`) && path.endsWith("ts"));
  for (const guess of [...written, wanted, ...guesses, `${wanted}.json`]) {
    // Letter case is no obstacle on the student's own Mac or Windows machine.
    const found =
      paths.find((path) => path === guess) ??
      paths.find((path) => path.toLowerCase() === guess.toLowerCase());
    if (found) return found;
  }
  return undefined;
}
