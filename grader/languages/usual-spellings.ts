/** What most languages write alike. */

import type { EditSyntax } from "../model/source/edit-syntax.js";

export const USUAL_OPERATIONS: EditSyntax["operations"] = {
  add: "$1 + $2",
  subtract: "$1 - $2",
  multiply: "$1 * $2",
  divide: "$1 / $2",
  remainder: "$1 % $2",
  power: "$1 ** $2",
  negate: "-$1",
  less: "$1 < $2",
  atMost: "$1 <= $2",
  greater: "$1 > $2",
  atLeast: "$1 >= $2",
  item: "$1[$2]",
  inList: "[$1]",
};

export const USUAL_FAMILIES: EditSyntax["families"] = [
  ["-", "+", "*", "/", "%"],
  ["*", "**", "^"],
  ["=", "+=", "-=", "*=", "/="],
  ["&", "|", "^"],
  ["&=", "|=", "^="],
  ["min", "max"],
  ["floor", "ceil", "round", "trunc"],
];
