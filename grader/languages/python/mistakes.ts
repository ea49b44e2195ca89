import type { RuntimeMistake } from "../../model/dialect.js";

const SPELLING = "Check that the name is spelt correctly.";

export const MISTAKES: RuntimeMistake[] = [
  {
    error: "UnboundLocalError",
    message: /local variable '/,
    advice: "Give the variable a value inside the function, on every path that leads to this line.",
    mayBeMeant: true,
  },
  {
    error: "NameError",
    message: /^name '.*' is not defined|free variable '/,
    advice: "Give the name a value before this line runs.",
    mayBeMeant: true,
  },
  {
    error: "AttributeError",
    message: /^(partially initialized module|module|type object) '.*' has no attribute/,
    advice: SPELLING,
  },
  {
    error: "TypeError",
    message: /^exception(s| causes) must derive from BaseException/,
    advice: 'Raise an error, and not its text alone: `raise ValueError("…")`.',
  },
  {
    error: "TypeError",
    message: /^catching classes that do not inherit from BaseException/,
    advice: "Name an error's class after `except`, as in `except ValueError:`.",
  },
  {
    error: "TypeError",
    message:
      /^[\w.<>]+\(\) (missing \d+ required|takes .* arguments?\b|got an unexpected keyword|got multiple values)/,
    advice: "Compare the arguments of this call with the parameters of the function.",
  },
  {
    error: "TypeError",
    message: /^'(module|NotImplementedType)' object is not callable/,
    advice: "What stands before the brackets is not a function or a class.",
  },
];
