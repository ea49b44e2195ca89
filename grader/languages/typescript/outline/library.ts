/** What JavaScript's own functions and methods do with the values that they are given. */

import { type Effect, effectsByName } from "../../flow/library-effects.js";

/** By dotted name. The first argument is the subject. */
export const FUNCTION_EFFECTS: Map<string, Effect> = effectsByName({
  looks: `console.log console.error console.warn console.info Boolean Number Array.isArray assert
    assert.ok assert.equal assert.strictEqual process.stdout.write`,
  text: "String String.fromCharCode JSON.stringify prompt",
  same: "structuredClone Object.freeze Object.assign",
  toList: "Array Array.from",
  toSet: "Set",
  toMap: "Map",
  keys: "Object.keys",
  values: "Object.values",
  entries: "Object.entries",
});

export const METHOD_EFFECTS: Map<string, Effect> = effectsByName({
  looks: "includes indexOf has off removeListener",
  text: `charAt join padEnd padStart repeat substr substring toFixed toLowerCase toString
    toUpperCase trim trimEnd trimStart`,
  replaces: "replace replaceAll question",
  texts: "split match",
  same: "slice splice reverse toReversed bind",
  adds: "push unshift add set fill",
  addsAll: "concat",
  gets: "get at pop shift",
  keys: "keys",
  values: "values",
  entries: "entries",
  maps: "map",
  filters: "filter",
  finds: "find findLast",
  visits: "forEach some every findIndex findLastIndex flatMap",
  sorts: "sort toSorted",
  folds: "reduce reduceRight",
});
