import type { TaskStep } from "../../../../model/running/protocol.js";
import { attempt } from "../../../../support/attempt.js";
import type { Binding } from "../../code.js";
import { CannotRun } from "../errors.js";
import type { Instance, Loader } from "../modules/loader.js";

/**
 * The names that steps see: their own, those at the top of the student's files, and then the
 * globals that those files have set. It must be made before they load.
 */
export class Session {
  private readonly own = new Map<string, Binding>();
  /** What Node itself has under the names that steps may ask for. */
  private readonly globals: Map<string, unknown>;

  constructor(private readonly loader: Loader) {
    const names = loader.task.steps.flatMap(({ action }) => namesUsedBy(action));
    this.globals = new Map(names.map((name) => [name, Reflect.get(globalThis, name)]));
  }

  async act(action: TaskStep["action"], args: unknown[]): Promise<unknown> {
    if (action.kind === "call") return this.call(action.names, args);
    return action.kind === "run" ? this.run(action.source, action.aliases) : undefined;
  }

  private call(names: string[], args: unknown[]): unknown {
    for (const name of names) {
      const [first = "", member] = name.split(".");
      const found = this.find([first])?.get();
      const [owner, wanted] =
        member === undefined ? [undefined, found] : [found, Object(found)[member]];
      if (typeof wanted === "function") return Reflect.apply(wanted, owner, args);
    }
    throw new CannotRun({ kind: "missing-function", name: names[0] ?? "" });
  }

  private run(source: string, aliases: Record<string, string[]>): unknown {
    const snippet = this.loader.job.code.snippets[source] ?? { error: "It was not compiled." };
    if ("error" in snippet) {
      const message = `Its "run" is not valid TypeScript: ${snippet.error}`;
      throw new CannotRun({ kind: "bad-case", message });
    }
    return this.loader.runSnippet(snippet, this.scope(aliases), this.own);
  }

  private find(spellings: string[]): Binding | undefined {
    const { instances, task } = this.loader;
    const entry = instances.get(task.entry);
    const files = [entry, ...instances.values()].filter((each) => !each?.compiled?.provided);
    const global = spellings.find(
      (name) => this.globals.has(name) && this.globals.get(name) !== Reflect.get(globalThis, name),
    );
    return (
      this.own.get(spellings[0] ?? "") ??
      files.map((file) => file && bindingIn(file, spellings)).find(Boolean) ??
      (global === undefined ? undefined : memberBinding(globalThis, global)) ??
      (entry && soleExport(entry, spellings))
    );
  }

  /** For a `with` statement. It takes every name that is not a global, so that none is made one. */
  private scope(aliases: Record<string, string[]>): object {
    const lookUp = (name: string): Binding | undefined =>
      this.find([name, ...((Object.hasOwn(aliases, name) && aliases[name]) || [])]);
    return new Proxy(Object.create(null), {
      has: (_, name: string) => lookUp(name) !== undefined || !(name in globalThis),
      get: (_, name) => {
        if (typeof name === "symbol") return undefined;
        const binding = lookUp(name);
        if (!binding) throw new CannotRun({ kind: "missing-function", name });
        return binding.get();
      },
      set: (_, name: string, value) => {
        const binding = lookUp(name);
        if (binding) binding.set(value);
        else this.own.set(name, memberBinding({ value }, "value"));
        return true;
      },
    });
  }
}

function namesUsedBy(action: TaskStep["action"]): string[] {
  if (action.kind === "call") return action.names.map((name) => name.split(".")[0] ?? "");
  return action.kind === "run" ? Object.values(action.aliases).flat() : [];
}

/** Its own name for a thing, or else the one that it exports, also as `export default { … }`. */
function bindingIn({ bindings, module }: Instance, spellings: string[]): Binding | undefined {
  const holders = [module.exports, attempt(() => module.exports.default)].map(Object);
  for (const name of spellings) {
    const own = bindings.get(name);
    // A function's own `name` and `length` are no exports.
    const holder = holders.find((each) =>
      typeof each === "function" ? Object.keys(each).includes(name) : Object.hasOwn(each, name),
    );
    // A `var` in a block that never ran hides nothing.
    if (own && (attempt(() => holder[name]) === undefined || attempt(own.get) !== undefined))
      return own;
    if (holder) return memberBinding(holder, name);
  }
  return undefined;
}

function soleExport({ compiled, module }: Instance, spellings: string[]): Binding | undefined {
  if (!spellings.includes(compiled?.soleExport ?? "")) return undefined;
  const value = typeof module.exports === "function" ? module.exports : module.exports?.default;
  return typeof value === "function" ? memberBinding({ value }, "value") : undefined;
}

function memberBinding(owner: object, name: string): Binding {
  return { get: () => Reflect.get(owner, name), set: (value) => Reflect.set(owner, name, value) };
}
