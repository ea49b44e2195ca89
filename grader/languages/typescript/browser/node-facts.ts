/** What the instructor's Node has. A page is told this when it is made, and its hosts follow it. */

export interface NodeFacts {
  version: string;
  builtInModules: string[];
  globals: string[];
  /** Those of the language itself, and what each owner in `memberOwners` has. */
  standardGlobals: string[];
  standardMembers: Record<string, string[]>;
  /** Of modules by their names, and of a few other objects. */
  members: Record<string, string[]>;
  /** The source of that package. */
  readlineSync: string;
}

/** The modules of which a worker has the part that a first course uses. */
export const OFFERED_MODULES = [
  "assert",
  "assert/strict",
  "buffer",
  "events",
  "fs",
  "module",
  "path",
  "process",
  "readline",
  "readline/promises",
  "timers",
  "timers/promises",
  "url",
  "util",
] as const;

export type OfferedModule = (typeof OFFERED_MODULES)[number];

export function isBuiltIn(
  specifier: string,
  { builtInModules }: Pick<NodeFacts, "builtInModules">,
): boolean {
  return [specifier, specifier.replace(/^node:/, "")].some((name) => builtInModules.includes(name));
}

/** The objects of this realm to which a later release of the language may add a method. */
export function memberOwners(standardGlobals: string[]): [string, object][] {
  const named = standardGlobals
    .filter((name) => /^[A-Z]/.test(name))
    .flatMap((name): [string, unknown][] => {
      const value = Reflect.get(globalThis, name);
      return [
        [name, value],
        [`${name}.prototype`, value?.prototype],
      ];
    });
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  return [...named, ["Iterator.prototype", iterators]].filter(
    (pair): pair is [string, object] => pair[1] === Object(pair[1]),
  );
}
