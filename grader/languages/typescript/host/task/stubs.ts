import type { Stub } from "../../../../model/running/protocol.js";
import { NONE } from "../../../../model/values/value.js";
import { seededRandom } from "../../../../support/random.js";
import { CannotRun } from "../errors.js";
import { platform } from "../platform.js";
import { argumentFor, toValue } from "../values.js";
import type { RunningTask } from "./running-task.js";

type Callable = (...args: unknown[]) => unknown;

const MOST_NOTED = 5000;
/** The usual sources of chance and time, whose results `grade record` saves. */
const SOURCES_OF_CHANCE = ["Math.random", "Date.now", "crypto.randomInt", "crypto.randomUUID"];

const undo: (() => void)[] = [];

/** Puts back whatever the last task's stubs replaced. */
export function removeStubs(): void {
  for (const restore of undo.splice(0).reverse()) restore();
}

/** Seeds chance for one task, puts its stubs in place, and notes calls where it asks for that. */
export class Stubs {
  private readonly calls = new Map<Stub, number>();
  private random: () => number;
  private draws = 0;
  private depth = 0;

  constructor(private readonly running: RunningTask) {
    const { task } = running;
    this.random = seededRandom(task.seed);
    const random = (): number => this.random();
    Math.random = random;
    const stubbed = task.stubs.map(({ name }) => name).filter((name) => name.includes("."));
    for (const name of new Set([...stubbed, ...(task.noteHelpers ? SOURCES_OF_CHANCE : [])]))
      this.replaceInLibrary(name);
  }

  /** Stubs a provided module's functions. */
  applyTo(exports: Record<string, unknown>): void {
    for (const [name, helper] of Object.entries(exports)) {
      if (typeof helper !== "function" || /^class\b/.test(String(helper))) continue;
      const stub = this.running.task.stubs.find(({ spellings }) => spellings.includes(name));
      if (!stub && !this.running.task.noteHelpers) continue;
      const value = this.wrap(name, helper as Callable, stub, false);
      Reflect.defineProperty(exports, name, { value, enumerable: true });
    }
  }

  /** Each stub, and chance itself, starts again from its first value. */
  restart(): void {
    this.calls.clear();
    this.random = seededRandom(this.running.task.seed);
    this.running.helperCalls.length = 0;
  }

  private replaceInLibrary(name: string): void {
    const [root = "", ...members] = name.split(".");
    const member = members.pop() ?? "";
    const owners = [
      Reflect.get(globalThis, root),
      platform.requireLibrary(root, this.running.job.code),
    ]
      .map((library) => members.reduce((outer, inner) => outer?.[inner], library))
      .filter((owner) => owner !== undefined);
    const owner = owners.findLast((candidate) => typeof candidate[member] === "function");
    const stub = this.running.task.stubs.find((candidate) => candidate.name === name);
    if (owner) {
      replaceMember(owner, member, this.wrap(name, owner[member], stub, true));
      if (name === "Date.now") followNow();
      if (stub) this.running.unusedStubs.add(name);
      // Another language's library may have the same name, but none begins with a capital.
    } else if (owners.length > 0 && /^[A-Z]/.test(root)) {
      const message = `It stubs ${name}, and ${root} has no such function.`;
      throw new CannotRun({ kind: "bad-case", message });
    }
  }

  /** A proxy has the real function's name, length and members. */
  private wrap(name: string, real: Callable, stub: Stub | undefined, isChance: boolean): Callable {
    const isAsync = Reflect.get(real, Symbol.toStringTag) === "AsyncFunction";
    const apply = (_: Callable, self: unknown, args: unknown[]): unknown => {
      const before = this.draws;
      if (isChance && !stub) this.draws++;
      this.depth++;
      try {
        const result = stub ? this.nextResult(stub) : Reflect.apply(real, self, args);
        // Only what the program itself called can be stubbed later.
        const { helperCalls } = this.running;
        if (this.running.task.noteHelpers && this.depth === 1 && helperCalls.length < MOST_NOTED)
          helperCalls.push({ name, result: toValue(result), random: this.draws > before });
        return stub && isAsync ? Promise.resolve(result) : result;
      } finally {
        this.depth--;
      }
    };
    return new Proxy(real, { apply });
  }

  private nextResult(stub: Stub): unknown {
    const count = this.calls.get(stub) ?? 0;
    this.calls.set(stub, count + 1);
    this.running.unusedStubs.delete(stub.name);
    return argumentFor(stub.results[Math.min(count, stub.results.length - 1)] ?? NONE);
  }
}

/** With no arguments, `Date` gives the moment that `Date.now` does. It is the same otherwise. */
function followNow(): void {
  const date = new Proxy(Date, {
    construct: (real, args, target) =>
      Reflect.construct(real, args.length > 0 ? args : [real.now()], target),
    apply: (real) => String(new real(real.now())),
  });
  replaceMember(Date.prototype, "constructor", date);
  replaceMember(globalThis, "Date", date);
  // So does a formatter that is given no date.
  const format = Object.getOwnPropertyDescriptor(Intl.DateTimeFormat.prototype, "format");
  Object.defineProperty(Intl.DateTimeFormat.prototype, "format", {
    get() {
      const real = format?.get?.call(this);
      return (moment: unknown = date.now()) => real(moment);
    },
  });
  undo.push(() => Object.defineProperty(Intl.DateTimeFormat.prototype, "format", format ?? {}));
}

function replaceMember(owner: object, member: string, value: unknown): void {
  const original = Reflect.get(owner, member);
  Reflect.set(owner, member, value);
  undo.push(() => Reflect.set(owner, member, original));
}
