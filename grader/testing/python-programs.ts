/** Generates small Python programs. Each ends, and does the same every time, but most go wrong. */

import fc, { type Arbitrary } from "fast-check";

/** Where a statement stands, and so what it may be. */
interface Context {
  /** How much deeper blocks may go. `call2` calls only `call1`, so nothing recurses by chance. */
  depth: number;
  /** It keeps to what the host runs with no fork. */
  isSimple: boolean;
  /** It may ask for input, or end the process outright. */
  isWhole: boolean;
  inLoop?: boolean;
  inFunction?: boolean;
}

/** What a program prints after each answer that it reads. */
export const HEARD = "Heard.";
export const ANSWERS: string[] = ["7", "zoë"];

/** Built-ins, soft keywords, and names that the host has for its own things. */
const NAMES = ["a", "_", "é", "list", "match", "module", "running", "__x", "id", "compile", "self"];
const LITERALS = ["0", "1", "-7", "2.5", "10**20", "'ab'", "'é🟩'", "''", "None", "True", "[]"];
const ERRORS = ["ValueError", "KeyError", "Exception", "StopIteration", "AssertionError"];

export const HELPER = `print("loading", __name__)
seen = []
def note(item):
    seen.append(item)
    return len(seen)
`;

const name = fc.constantFrom(...NAMES);
const error = fc.constantFrom(...ERRORS);

/** Fills a template from its arbitraries. A hole that starts a line is a block, indented to it. */
function code(texts: TemplateStringsArray, ...holes: Arbitrary<string>[]): Arbitrary<string> {
  return fc.tuple(...holes).map((values) =>
    texts.reduce((before, text, index) => {
      const indent = /\n( *)$/.exec(before)?.[1] ?? "";
      return before + values[index - 1]?.replaceAll("\n", `\n${indent}`) + text;
    }),
  );
}

const value: Arbitrary<string> = fc.letrec<{ value: string }>((tie) => {
  const inner = tie("value");
  const compound = fc.oneof(
    code`(${inner} ${fc.constantFrom("+", "-", "//", "==", "<", "and", "or")} ${inner})`,
    code`[${inner}, ${inner}]`,
    code`{'k': ${inner}}`,
    code`(${inner} if ${inner} else ${inner})`,
    code`${fc.constantFrom("str", "len", "int", "repr", "bool")}(${inner})`,
    code`[${inner} for ${name} in (1, 2)]`,
    code`(lambda ${name}: ${inner})(${inner})`,
    code`f"<{${name}!r:>4}>"`,
  );
  return { value: fc.oneof({ maxDepth: 2 }, fc.constantFrom(...LITERALS), name, compound) };
}).value;

function simpleStatements({ inLoop, inFunction, isWhole }: Context): Arbitrary<string>[] {
  const rare = [
    code`del ${name}`,
    code`assert ${value}, ${value}`,
    code`raise ${error}(${value})`,
    code`${fc.constantFrom("exit", "quit", "raise SystemExit")}(${fc.constantFrom("", "0", "3", "'bye'", "None")})`,
    ...(inLoop ? [code`break`, code`continue`] : []),
    ...(inFunction ? [code`return ${value}`] : []),
  ];
  return [
    code`print(${value})`,
    code`print(${value}, ${value}, sep='|', end=${fc.constantFrom("'\\n\\n'", "'\\t.\\n'")})`,
    code`${name} = ${value}`,
    code`${name}, ${name} = ${value}, ${value}`,
    code`${name} += ${value}`,
    code`print((${name} := ${value}))`,
    code`from math import floor\nprint(floor(2.5))`,
    fc.oneof(...rare),
    ...(isWhole ? [code`${name} = ask()`] : []),
  ];
}

function libraryStatements({ isWhole }: Context): Arbitrary<string> {
  return fc.oneof(
    code`import helper\nprint(helper.note(${value}))`,
    code`from helper import note as jot, seen\nprint(jot(1), seen)`,
    code`import sys\nprint(${value}, file=sys.stderr)`,
    code`import sys\nsys.stdout.write('w')\nprint('e', file=sys.stderr)\nprint()`,
    code`import json, copy\nprint(json.dumps(copy.deepcopy(${value})))`,
    code`import random\nrandom.seed(3)\nprint(random.random())`,
    code`try:\n    import absent\nexcept ImportError as problem:\n    print(problem)`,
    code`import threading\nworker = threading.Thread(target=print, args=[${value}])\nworker.start()\nworker.join()`,
    code`print(eval('1 + 1'), sorted(key for key in globals() if key[0] != '_'))`,
    code`def down(n): return down(n + 1)\ntry:\n    down(0)\nexcept RecursionError:\n    print('deep')`,
    ...(isWhole
      ? [code`import atexit\natexit.register(print, ${value})`, code`import os\nos._exit(5)`]
      : []),
  );
}

function compoundStatements(context: Context): Arbitrary<string>[] {
  const inner = { ...context, depth: context.depth - 1 };
  const same = block(inner);
  const round = block({ ...inner, inLoop: true });
  const body = block({ ...inner, inLoop: false, inFunction: true });
  const sealed = block({ ...inner, inLoop: false, inFunction: false });
  const [call, steps, left] = ["call", "steps", "left"].map((stem) =>
    fc.constant(stem + context.depth),
  ) as [Arbitrary<string>, Arbitrary<string>, Arbitrary<string>];
  const simple = [
    code`if ${value}:\n    ${same}\nelse:\n    ${same}`,
    code`for ${name} in (1, 'b'):\n    ${round}\nelse:\n    ${same}`,
    code`${left} = 2\nwhile ${left}:\n    ${left} -= 1\n    ${round}`,
    code`def ${call}(${name}=${value}):\n    ${body}\nprint(${call}())`,
    code`def ${call}():\n    global ${name}\n    ${body}\n${name} = ${call}()`,
    code`def ${call}(a):\n    def nested():\n        nonlocal a\n        ${body}\n    return nested(), a\nprint(${call}(${value}))`,
    code`def ${steps}():\n    yield ${value}\n    ${body}\n    yield from 'xy'\nprint(*${steps}())`,
  ];
  if (context.isSimple) return simple;
  return [
    ...simple,
    code`try:\n    ${same}\nexcept ${error} as problem:\n    print(repr(problem))\nelse:\n    ${same}`,
    code`try:\n    ${same}\nexcept:\n    ${same}`,
    code`try:\n    ${same}\nfinally:\n    ${sealed}`,
    code`import contextlib\nwith contextlib.suppress(Exception):\n    ${same}`,
    // What it prints as Python shuts down would follow a function's result.
    ...(context.isWhole
      ? [
          code`def ${steps}():\n    try:\n        yield ${value}\n    finally:\n        print('closed')\n${left}_over = ${steps}()\nprint(next(${left}_over))`,
        ]
      : []),
    code`class Thing:\n    ${name} = ${value}\n    def __enter__(this):\n        ${body}\n    def __exit__(this, kind, *rest):\n        print(kind)\n        return ${value}\nwith Thing():\n    ${same}`,
    code`class Oops(${error}):\n    def __str__(this):\n        return 'oops'\ntry:\n    raise Oops from None\nexcept ${error} as problem:\n    print(problem, type(problem))`,
    code`import dataclasses\n@dataclasses.dataclass\nclass Pair:\n    one: int\n    other: str = ''\nprint(Pair(${value}))`,
  ];
}

const blocks = new Map<string, Arbitrary<string>>();

function block(context: Context): Arbitrary<string> {
  const key = JSON.stringify(context);
  const known = blocks.get(key);
  if (known) return known;
  const statement = fc.oneof(
    { weight: 4, arbitrary: fc.oneof(...simpleStatements(context)) },
    ...(context.isSimple ? [] : [{ weight: 1, arbitrary: libraryStatements(context) }]),
    ...(context.depth > 0
      ? [{ weight: 4, arbitrary: fc.oneof(...compoundStatements(context)) }]
      : []),
  );
  const made = fc.array(statement, { minLength: 1, maxLength: 3 }).map((all) => all.join("\n"));
  blocks.set(key, made);
  return made;
}

/** Every name has a value to begin with, so that a program gets some way before it crashes. */
const START = `${NAMES.join(" = ")} = 1`;
const ASK = `unasked = [0] * ${ANSWERS.length}
def ask():
    if not unasked or is_closed():
        return "enough"
    unasked.pop()
    said = input("Say? ")
    print("${HEARD}")
    return said`;

function wholeProgram(isSimple: boolean): Arbitrary<string> {
  const part = block({ depth: 2, isSimple, isWhole: true });
  const survived = isSimple
    ? part
    : code`try:\n    ${part}\nexcept Exception as problem:\n    print(repr(problem))`;
  // An `exit()` that is caught has closed the input, and a crash at a prompt cannot be compared.
  const isClosed = `is_closed = lambda: ${isSimple ? "False" : "__import__('sys').stdin.closed"}`;
  return code`${fc.constant([START, isClosed, ASK].join("\n"))}\n${survived}\n${survived}\n${part}`;
}

/** It loads without failing, and has a function `f` that returns whatever happens in it. */
function moduleWithFunction(): Arbitrary<string> {
  const top = block({ depth: 2, isSimple: false, isWhole: false });
  const body = block({ depth: 2, isSimple: false, isWhole: false, inFunction: true });
  return code`${fc.constant(START)}
try:
    ${top}
except BaseException:
    pass
def f():
    try:
        ${body}
    except BaseException as problem:
        return problem
    return ${fc.constant("globals().get('a')")}
if __name__ == "__main__":
    print(repr(f()))`;
}

/** Each may import `HELPER` as helper.py, and ask for some of `ANSWERS`. */
export const pythonProgram: Arbitrary<string> = fc
  .oneof(wholeProgram(true), wholeProgram(false), wholeProgram(false), moduleWithFunction())
  .map((source) => `${source}\n`);
