/** Runs tasks through the host's `task` and `program` packages alone, with lists for a channel. */

import { execa } from "execa";
import { expect, test } from "vitest";
import type { TaskStep } from "../../model/running/protocol.js";
import { needs } from "../../testing/needs.js";
import { inspect } from "../../testing/python-source.js";

const DRIVER = `
import gc, json, os, sys
from host.program.modules import Program
from host.task.channel import Channel
from host.task.limits import Limits
from host.task.run import TaskRun
from host.task.state import TaskState
assert "resource" not in sys.modules and "host.unix" not in sys.modules

class Lists(Channel):
    def __init__(self): self.pieces = []
    def read_line(self, most_bytes): return b"typed\\n"
    def write(self, pieces): self.pieces += pieces

job, results = json.load(sys.stdin), []
program = Program(job)
for index, task in enumerate(job["tasks"]):
    gc.set_threshold(1 + index, 1, 1)
    state = TaskState(program, task, Lists(), True)
    TaskRun(state, Limits(state)).run()
    pieces = state.channel.pieces
    output = b"".join(each for each in pieces if isinstance(each, bytes)).decode()
    results.append({**pieces[-1], "output": output})
os.write(1, json.dumps(results).encode())`;

const PROGRAM: TaskStep["action"] = { kind: "program", argv: [] };
const CALL: TaskStep["action"] = { kind: "call", names: ["f"], args: [] };
const at = (line: number) => ({ file: "main.py", line });

async function run(source: string, action: TaskStep["action"], more = {}, times = 1) {
  const steps = [{ action, endsOfInput: 0 }];
  const task = { entry: "main.py", steps, stubs: [], replace: {}, outputBytes: 999, seed: 1 };
  const tasks = Array(times).fill({ ...task, ...more });
  const job = { root: "/none", code: (await inspect(source)).code, isolation: "reload", tasks };
  const options = { cwd: import.meta.dirname, input: JSON.stringify(job) };
  return JSON.parse((await execa(needs("python3"), ["-S", "-B", "-c", DRIVER], options)).stdout);
}

test.each([
  ["print(input('? '))", { output: "? typed\n", ending: { kind: "finished" } }],
  ["print(lambda: 1)", { output: "<function <lambda> at 0x…>\n" }],
  ["raise SystemExit(258)", { ending: { kind: "exited", status: 2 } }],
  ["def f(): {}['a']\nf()", { ending: { error: { plainMessage: "a" }, stack: [at(1), at(2)] } }],
  ["\nreturn", { ending: { reason: { kind: "syntax-error", error: { line: 2 } } } }],
  ["while True: print()", { ending: { kind: "over-limit", limit: "output", stack: [at(1)] } }],
])("the program %j", async (source, result) => {
  expect(await run(source, PROGRAM)).toMatchObject([result]);
});

test.each([
  ["f = lambda: (1e999,)", { ending: { value: { items: [{ text: "Infinity" }] } } }],
  ["a = []\na.append(a)\nf = lambda: a", { ending: { value: { kind: "opaque" } } }],
  ["g = 1", { ending: { reason: { kind: "missing-function", name: "f" } } }],
  ["print(1)\nwhile input():\n  def f(): pass", { output: "", abandoned: [{ at: at(2) }] }],
])("a call of f in %j", async (source, result) => {
  expect(await run(source, CALL)).toMatchObject([result]);
});

test("a definition is found at the end of a long chain of elifs", async () => {
  const source = `if input(): pass\n${"elif 0: pass\n".repeat(700)}else:\n  def f(): pass`;
  expect(await run(source, CALL)).toMatchObject([{ ending: { kind: "returned" } }]);
});

test("a trial notes each line once, and what it changed", async () => {
  const trial = { edits: [], budget: 99, traces: "variables", abandons: false };
  const [{ trace }] = await run("def f():\n  for n in 'ab':\n    pass", CALL, { trial });
  expect(trace.lines).toEqual({ "main.py": [1, 2, 3] });
  expect(trace.events[0]).toMatchObject({ ...at(2), changed: { n: { text: "a" } } });
});

test("no output is lost, whenever the collector finds what an earlier task left", async () => {
  const results = await run("for n in range(99): print(n)\n1 / 0", PROGRAM, {}, 200);
  const whole = Array.from({ length: 99 }, (_, n) => `${n}\n`).join("");
  expect(new Set(results.map(({ output }) => output))).toEqual(new Set([whole]));
});
