import type { StoredFile } from "../files.js";
import type { Place } from "../source/place.js";
import type { Case, Hint } from "./case.js";

export const FRAMEWORKS = ["pytest", "unittest", "doctest", "jest", "vitest", "node:test"] as const;

export type Framework = (typeof FRAMEWORKS)[number];

/**
 * A file of the instructor's tests. As a case it holds their defaults, and stands for them all
 * until they are listed.
 */
export interface Suite extends Case {
  /** From its fixture's folder. */
  path: string;
  language: string;
  source: string;
  /** The other files in its fixture's folder, any of which it may use. */
  neighbours: StoredFile[];
  framework?: Framework;
  unskip: boolean;
  settings: TestSettings[];
  except: TestName[];
  /** In a students' package, its tests. Anywhere else they are found by running it. */
  listed?: { name: string; weight: number; hint?: Hint; withheld?: boolean }[];
  /** Its tests are among the assignment's cases. */
  isListed?: boolean;
  /** Once listed: the suite without its hidden tests, if it has any. */
  withoutHidden?: Pick<Suite, "source" | "neighbours">;
}

/** A test or a group of tests, as a fixture names it. */
interface TestName {
  name: string;
  at: Place;
}

interface TestSettings extends TestName {
  weight?: number;
  hint?: Hint;
  hidden?: boolean;
}

/** Between the groups that a test is in, and its own title. */
export const GROUP_SEPARATOR = " > ";

/**
 * How closely a fixture's name fits a test: 0 for not at all, and more for a test's own title than
 * for its group's. A title may lack its `[parameters]`.
 */
export function closenessOf(name: string, test: string): number {
  const titles = test.split(GROUP_SEPARATOR);
  const plain = (text: string): string => text.replace(/ > | › |::|\./g, " ");
  const wanted = plain(name);
  // The title of a jest table, as it is written.
  const pieces = wanted.split(/%[sdifjop#]|\$[\w#]+/).map((piece) => piece.replace(/\W/g, "\\$&"));
  const template = pieces.length > 1 ? new RegExp(`^${pieces.join(".*")}$`, "s") : undefined;
  for (let end = titles.length; end > 0; end--)
    for (let start = 0; start < end; start++) {
      const own = plain(titles.slice(start, end).join(" "));
      if (own === wanted) return end + 1 - (start + 1) / 100;
      if (own.replace(/\[.*\]$| #\d+$/s, "") === wanted || template?.test(own))
        return end + 0.5 - (start + 1) / 100;
    }
  return 0;
}

/** The settings that apply to a test, each from the closest name that gives it. */
export function settingsFor(
  test: string,
  { settings, weight, hint, hidden }: Suite,
): Pick<Case, "weight" | "hint" | "hidden"> {
  const fitting = settings
    .filter(({ name }) => closenessOf(name, test) > 0)
    .sort((a, b) => closenessOf(b.name, test) - closenessOf(a.name, test));
  return {
    weight: fitting.find((each) => each.weight !== undefined)?.weight ?? weight,
    hint: fitting.find((each) => each.hint !== undefined)?.hint ?? hint,
    hidden: fitting.find((each) => each.hidden !== undefined)?.hidden ?? hidden,
  };
}
