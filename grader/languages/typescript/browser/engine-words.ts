/** Findings quote errors and are chosen by them, so Firefox's are put as Node would put them. */

const V8_WORDS: [firefox: RegExp, v8: string][] = [
  [/^too much recursion$/, "Maximum call stack size exceeded"],
  [/^(out of memory|allocation size overflow)$/, "Invalid string length"],
  [
    /^can't access property "(.*)"(?:, .* is| of) (undefined|null)$/s,
    "Cannot read properties of $2 (reading '$1')",
  ],
  [
    /^can't access property (Symbol\.iterator)(?:, (.*) is| of) (?:undefined|null)$/s,
    "$2 is not iterable",
  ],
  [
    /^can't access property (\d+)(?:, .* is| of) (undefined|null)$/s,
    "Cannot read properties of $2 (reading '$1')",
  ],
  [
    /^can't access lexical declaration ('.*') before initialization$/,
    "Cannot access $1 before initialization",
  ],
  [/^invalid assignment to const .*/, "Assignment to constant variable."],
  [/^assignment to undeclared variable (.*)/, "$1 is not defined"],
  [/^(\d+) is read-only$/, "Cannot assign to read only property '$1' of string"],
  [/^"(.*)" is read-only$/, "Cannot assign to read only property '$1' of object"],
  [
    /^class constructors must be invoked with 'new'$/,
    "Class constructor cannot be invoked without 'new'",
  ],
  [
    /^must call super constructor before using 'this'.*/,
    "Must call super constructor in derived class before accessing 'this' or returning from derived constructor",
  ],
  [/^invalid array length$/, "Invalid array length"],
  [/^repeat count must be .*/, "Invalid count value"],
  [/^reduce of empty array with no initial value$/, "Reduce of empty array with no initial value"],
  [/^can't convert (?:undefined|null) to object$/, "Cannot convert undefined or null to object"],
  [
    /^cannot assign to function call$|^invalid assignment left-hand side$/,
    "Invalid left-hand side in assignment",
  ],
  [/^redeclaration of .* (\S+)$/, "Identifier '$1' has already been declared"],
  [/^missing = in const declaration$/, "Missing initializer in const declaration"],
  [/^unlabeled break must be inside loop or switch$/, "Illegal break statement"],
  [
    /^continue must be inside loop$/,
    "Illegal continue statement: no surrounding iteration statement",
  ],
];

export function inWordsOfV8({ name, message }: Error): Pick<Error, "name" | "message"> {
  const [firefox, v8] = V8_WORDS.find(([words]) => words.test(message)) ?? [];
  return {
    name: name === "InternalError" ? "RangeError" : name,
    message: firefox && v8 ? message.replace(firefox, v8) : message,
  };
}
