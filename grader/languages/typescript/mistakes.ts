import type { RuntimeMistake } from "../../model/dialect.js";

export const MISTAKES: RuntimeMistake[] = [
  {
    error: "ReferenceError",
    message: /^Must call super/,
    advice: "Call `super(…)` first in the constructor.",
  },
  {
    error: "ReferenceError",
    message: /./,
    advice: "Declare the name, and give it a value, before this line runs.",
    mayBeMeant: true,
  },
  {
    error: "TypeError",
    message: /^Assignment to constant variable/,
    advice: "Declare the variable with `let`, since its value changes.",
  },
  {
    error: "TypeError",
    message: /^Class constructor .* without 'new'/,
    advice: "Put `new` before the name of the class.",
  },
  {
    error: "TypeError",
    message:
      /^(Math|Number|String|Array|Object|JSON|console|assert|\w*Error)\.\w+ is not a function| is not a constructor$/,
    advice: "Check that the name is spelt rightly.",
  },
];
