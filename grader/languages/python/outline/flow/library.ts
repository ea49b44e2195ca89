/** What Python's own functions and methods do with the values that they are given. */

import type { DataKind } from "../../../../model/source/flow.js";
import { type Effect, effectsByName } from "../../../flow/library-effects.js";

/** `str.upper` is a string's method, as `"a".upper` is. */
export const KINDS_BY_TYPE: Map<string, DataKind> = new Map([
  ["str", "string"],
  ["list", "list"],
  ["tuple", "list"],
  ["sequence", "list"],
  ["deque", "list"],
  ["set", "set"],
  ["dict", "map"],
]);

/** By name, with or without the module. The first argument is the subject. */
export const FUNCTION_EFFECTS: Map<string, Effect> = effectsByName({
  looks: `print len type id isinstance issubclass callable hasattr getattr setattr help bool int
    cast TypeVar NewType wraps`,
  text: "str input chr repr format",
  same: "copy deepcopy partial cache lru_cache staticmethod",
  toList: "list tuple sorted reversed iter deque range sample",
  toSet: "set frozenset",
  toMap: "dict",
  toMapOf: "defaultdict",
  picks: "min max next choice",
  numbers: "enumerate",
  zips: "zip",
  maps: "map",
  filters: "filter",
  folds: "reduce",
  other: "date datetime time Path compile",
});

/** These take their function first, and then their subject. */
export const FUNCTION_FIRST: Effect[] = ["maps", "filters", "folds"];

export const METHOD_EFFECTS: Map<string, Effect> = effectsByName({
  text: `capitalize casefold center format join ljust lower lstrip read readline removeprefix
    removesuffix replace rjust rstrip strip swapcase title translate upper zfill`,
  texts: "split rsplit splitlines partition rpartition readlines findall",
  same: "copy",
  adds: "append appendleft add insert",
  addsAll: "extend",
  gets: "get pop popleft setdefault",
  keys: "keys",
  values: "values",
  entries: "items",
  other: "today now",
});
