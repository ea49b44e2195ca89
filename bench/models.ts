/** Right Wordles in each style, and the mistakes that are planted in them. */
import { readFileSync } from "node:fs";

export type Edit = [from: string | RegExp, to: string];

export interface Model {
  file: string;
  /** Correct solutions, which the students of a class take in turn. */
  sources: string[];
  /** Names that each submission gets its own version of. */
  names: RegExp;
  comment: string;
  mistakes: Edit[];
  endlessLoop: Edit;
}

export function edited(text: string, ...edits: Edit[]): string {
  return edits.reduce((before, [from, to]) => {
    const after = before.replace(from, to);
    if (after === before) throw new Error(`The model does not hold ${from}`);
    return after;
  }, text);
}

/** The wording mistakes that real classes make most. */
const SLIPS: Edit[] = [
  ["turns!", "turns! "],
  ["tomorrow!", "tomorrow"],
  ["tomorrow", "tomorow"],
  ["Enter a", "enter a"],
  ["=== Turn", "===  Turn"],
  ["word: ", "word:"],
  ['"codes"', '"words"'],
];

export const MISTYPED_PROMPT: Edit = ["character word", "charcter word"];
export const LOGIC_MISTAKE: Edit = ["if (won) {", "if (won && turn < MAX_TURNS) {"];
/** No few small edits undo it, even with the reference at hand. */
export const BEYOND_REPAIR: Edit = [
  /console.log\(emojified\(guess, secret\)\);\s*won = guess === secret;/,
  `const letters = [...guess].reverse();
    for (const letter of letters) console.log(letter, secret.indexOf(letter));
    console.log(letters.join("-"));
    console.log(turn * letters.length);
    console.log(secret.length - turn);
    won = letters.join().charCodeAt(turn) % 7 === 3;`,
];

/** With a model's own mistakes, every kind that the search meets. The last has no fix. */
export const MORE_MISTAKES: Edit[] = [
  ["index < guess.length", "index <= guess.length"],
  ["boxes += YELLOW_BOX", "boxes = YELLOW_BOX"],
  ["containsChar(secret, guess[index])", "containsChar(guess, guess[index])"],
  ["while (guess.length !==", "if (guess.length !=="],
  ["&& !won", "|| !won"],
  ["console.log(emojified(guess, secret))", "emojified(guess, secret)"],
  ["return boxes;", "console.log(boxes);"],
  BEYOND_REPAIR,
];

const REFERENCE = readFileSync("reference/wordle/ex03_wordle.ts", "utf8");

export const TYPESCRIPT: Model = {
  file: "ex03_wordle.ts",
  sources: [REFERENCE],
  names: /\b(index|boxes|guess|secret|expectedLength)\b/g,
  comment: "//",
  mistakes: [
    ...SLIPS,
    ["inputGuess(secret.length)", "inputGuess(5)"],
    LOGIC_MISTAKE,
    ["won = guess === secret;", "won = guess === secret;\n    if (won) break;"],
    ["  assert(char.length === 1);\n", ""],
    ["return true;", "return false;"],
  ],
  endlessLoop: ["    }\n    index += 1;\n  }\n  return false", "    }\n  }\n  return false"],
};

/** The reference as a tutorial would have it: without the provided helper, and with no guard. */
function withoutHelper(opening: string, ...edits: Edit[]): string {
  return edited(
    REFERENCE,
    [/import \{ input.*/, opening],
    [/if \(isMain.*/s, "main();\n"],
    ...edits,
  );
}

const AWAITING: Edit[] = [
  [/function inputGuess(.*): string/, "async function inputGuess$1: Promise<string>"],
  ["function main(): void", "async function main(): Promise<void>"],
  ["= inputGuess(", "= await inputGuess("],
];

export const READLINE: Model = {
  ...TYPESCRIPT,
  sources: [
    withoutHelper(
      `import * as readline from "node:readline/promises";
import { stdin, stdout } from "node:process";

const rl = readline.createInterface({ input: stdin, output: stdout });`,
      ...AWAITING,
      [/= input\(/g, "= await rl.question("],
      [/main\(\);\n$/, "await main();\nrl.close();\n"],
    ),
    withoutHelper(
      `import readline from "readline";

/** Asks one question. */
function input(question: string): Promise<string> {
  const rl = readline.createInterface({ input: process.stdin, output: process.stdout });
  return new Promise((resolve) => {
    rl.question(question, (answer) => {
      rl.close();
      resolve(answer);
    });
  });
}`,
      ...AWAITING,
      [/= input\(/g, "= await input("],
    ),
  ],
};

export const READLINE_SYNC: Model = {
  ...TYPESCRIPT,
  sources: [
    withoutHelper('import readlineSync from "readline-sync";', [
      /= input\(/g,
      "= readlineSync.question(",
    ]),
  ],
};

export const PROMPT_SYNC: Model = {
  ...TYPESCRIPT,
  sources: [withoutHelper('import promptSync from "prompt-sync";\n\nconst input = promptSync();')],
};

const ERIN = readFileSync("submissions/erin/exercises/ex03_wordle.py", "utf8");

const importing = (statement: string, ...edits: Edit[]): string =>
  edited(ERIN, ["\n__author__", `\n${statement}\n\n__author__`], ...edits);

export const PYTHON: Model = {
  file: "ex03_wordle.py",
  sources: [
    ERIN,
    importing("import sys", ['turns!")\n', 'turns!")\n        sys.exit()\n']),
    importing("from typing import Final", ["MAX_TURNS: int", "MAX_TURNS: Final[int]"]),
    importing("import random"),
    // As an editor adds them unasked.
    importing("from operator import contains\nfrom string import whitespace"),
  ],
  names: /\b(index|boxes|guess|secret|expected_length)\b/g,
  comment: "#",
  mistakes: [
    ...SLIPS,
    ["input_guess(len(secret))", "input_guess(5)"],
    ["if won:", "if won and turn < MAX_TURNS:"],
    ["won = guess == secret", "won = guess == secret\n        if won:\n            break"],
    ["    assert len(char) == 1\n", ""],
    ["return True", "return False"],
    ["index < len(word)", "index <= len(word)"],
    ["contains_char(secret, guess[index])", "contains_char(guess[index], secret)"],
    ["    return boxes", "    print(boxes)"],
    ["while len(guess) !=", "if len(guess) !="],
    ["turn < MAX_TURNS and", "turn < MAX_TURNS or"],
    ['if __name__ == "__main__":\n    main()', "main()"],
  ],
  endlessLoop: ["        index += 1\n    return False", "    return False"],
};
