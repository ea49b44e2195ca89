import { dirname, join, relative } from "pathe";
import type { Job, Task } from "../../../../model/running/protocol.js";
import type { ImportFact } from "../../../../model/source/outline.js";
import { attempt } from "../../../../support/attempt.js";
import type { Binding, Code, CompiledModule, Hooks, TaskHooks } from "../../code.js";
import { wrap } from "../../wrapper.js";
import { CannotRun } from "../errors.js";
import { platform } from "../platform.js";
import { SNIPPET_SCRIPT, scriptName, useStudentStacks } from "../stack.js";
import {
  type Exports,
  type Loaded,
  link,
  namespaceOf,
  newImports,
  newModuleExports,
} from "./linking.js";
import { findFile, importsAwait, notFound, pathIn, readJson } from "./resolve.js";

/** What differs between grading a program and playing it. */
export interface Supervisor {
  hooksFor(file: string): TaskHooks;
  /** May replace members of a provided helper before anything imports it. */
  onHelper?(exports: Exports): void;
  onLibrary?(name: string, library: object): void;
  /** Something is imported by a name that may not stand in the source. */
  onComputedImport?(from: string, load: Omit<ImportFact, "at">): void;
}

/** What a script knows as `module`. */
interface Module {
  id: string;
  filename: string;
  path: string;
  exports: Exports;
  parent: object | null;
  loaded: boolean;
  require: (specifier: string) => unknown;
}

/** One run of a file, or of a step's code. */
export interface Instance {
  path: string;
  compiled?: CompiledModule;
  module: Module;
  bindings: Map<string, Binding>;
  /** For one that awaits at its top level, or imports one that does. */
  ready?: unknown;
}

type Wrapped = (hooks: Hooks) => (...given: unknown[]) => (...given: unknown[]) => unknown;

/** One fresh evaluation of a submission's modules. */
export class Loader {
  /** By path, in the order in which they began. */
  readonly instances = new Map<string, Instance>();
  /** `require.cache`, from which a program may take a file to have it run again. */
  private readonly cache: Record<string, Module> = Object.create(null);
  /** The file that is run as the program, if any is. */
  private readonly main?: string;

  constructor(
    readonly job: Job<Code>,
    readonly task: Task,
    private readonly supervisor: Supervisor,
  ) {
    if (task.steps[0].action.kind === "program") this.main = task.entry;
    useStudentStacks(job.code);
  }

  /** Runs a file, unless it has begun already. */
  evaluate(path: string): Instance {
    const known = this.instances.get(path);
    if (known && (known.compiled?.isModule || this.cache[known.module.filename])) return known;
    const compiled = this.job.code.modules[path];
    const waits = compiled && importsAwait(compiled, this.job.code);
    const wrapped = compiled && functionFor(path, compiled, waits);
    const instance = this.newInstance(path, compiled);
    const { module, bindings } = instance;
    this.instances.set(path, instance);
    this.cache[module.filename] = module;
    try {
      if (!wrapped) module.exports = readJson(module.filename);
      else if (waits || compiled.topLevelAwait) instance.ready = this.run(wrapped, instance);
      else this.run(wrapped, instance);
    } catch (error) {
      delete this.cache[module.filename];
      throw error;
    }
    module.loaded = true;
    if (compiled?.provided) this.supervisor.onHelper?.(module.exports);
    // A stub for one of a helper's variables also serves the helper's own code.
    for (const name of compiled?.exportedVariables ?? [])
      attempt(() => bindings.get(name)?.set(module.exports[name]));
    return instance;
  }

  /** Runs a step's code among the names of `scope`, and adds its own to `bindings`. */
  runSnippet(snippet: CompiledModule, scope: object, bindings: Instance["bindings"]): unknown {
    const compile = (isStrict: boolean): unknown =>
      platform.evaluate(
        `(scope) => { with (scope) return ${wrap({ ...snippet, isStrict })}; }`,
        SNIPPET_SCRIPT,
      );
    // It is as strict as the file that it stands in, unless its syntax rules that out.
    const strict = this.job.code.modules[this.task.entry]?.isStrict && attempt(() => compile(true));
    const within = (strict || compile(snippet.isStrict)) as (scope: object) => Wrapped;
    // It imports as the task's file would.
    return this.run(within(scope), { ...this.newInstance(this.task.entry, snippet), bindings });
  }

  private newInstance(path: string, compiled?: CompiledModule): Instance {
    const filename = join(this.job.root, path);
    const module: Module = {
      id: path === this.main ? "." : filename,
      filename,
      path: dirname(filename),
      exports: compiled?.isModule ? newModuleExports() : {},
      parent: path === this.main ? null : {},
      loaded: false,
      require: (specifier) => this.require(specifier, path).exports,
    };
    return { path, compiled, module, bindings: new Map() };
  }

  private run(wrapped: Wrapped, instance: Instance): unknown {
    const { module, path, compiled } = instance;
    const given = [module.exports, this.requireFor(path), module, module.filename, module.path];
    const body = wrapped(this.hooksFor(instance))(...given);
    return compiled?.isModule ? body() : body.apply(module.exports, given);
  }

  private hooksFor(instance: Instance): Hooks {
    const { path, module } = instance;
    const url = platform.pathToFileURL(module.filename).href;
    const meta = {
      url,
      main: path === this.main,
      filename: module.filename,
      dirname: module.path,
      resolve: (specifier: string): string => new URL(specifier, url).href,
    };
    const hooks: Hooks = {
      ...this.supervisor.hooksFor(path),
      import: Object.assign((specifier: unknown) => this.import(String(specifier), path), { meta }),
      link: (own) => this.link(instance, hooks, own),
      imported: newImports(),
      export: (members) => void Object.assign(module.exports, members),
    };
    return hooks;
  }

  private link(
    { path, compiled, module, bindings }: Instance,
    hooks: Hooks,
    own: [string, Binding][],
  ): unknown {
    for (const [name, binding] of own) bindings.set(name, binding);
    return link(compiled as CompiledModule, {
      exports: module.exports,
      imported: hooks.imported,
      bindings,
      begun: (specifier) => this.instances.get(findFile(specifier, path, this.job) ?? "")?.module,
      // An import is a top-level statement like any other, and can be given up.
      load: (specifier) => {
        try {
          return this.require(specifier, path);
        } catch (error) {
          hooks.abandon(error);
          return { exports: {} };
        }
      },
    });
  }

  private async import(specifier: string, from: string): Promise<Exports> {
    await platform.beforeImport(specifier, this.job);
    const { exports, ready, isUnfinished } = this.require(specifier, from, "ERR_MODULE_NOT_FOUND");
    await ready;
    return namespaceOf(exports, isUnfinished);
  }

  private requireFor(from: string): unknown {
    const { code, root } = this.job;
    const resolve = (specifier: string): string => {
      const file = findFile(specifier, from, this.job);
      const found = file ? join(root, file) : platform.resolveLibrary(specifier, code);
      return found ?? notFound(specifier, from, code);
    };
    const main = this.instances.get(this.main ?? "")?.module ?? { filename: platform.hostPath };
    const require = (specifier: string): unknown => this.require(specifier, from).exports;
    return Object.assign(require, { main, cache: this.cache, resolve });
  }

  private require(specifier: string, from: string, errorCode?: string): Loaded {
    const { code, root } = this.job;
    const path = findFile(specifier, from, this.job);
    const isComputed = code.modules[from]?.loadsByName ?? true;
    const onImport = isComputed ? this.supervisor.onComputedImport : undefined;
    if (path !== undefined) {
      if (!path.endsWith(".json"))
        onImport?.(from, { module: `./${path}`, target: { kind: "file", path } });
      const { module, ready } = this.evaluate(path);
      return { exports: module.exports, ready, isUnfinished: !module.loaded || !!ready };
    }
    const library =
      platform.requireLibrary(specifier, code) ?? notFound(specifier, from, code, errorCode);
    onImport?.(from, { module: specifier, target: { kind: "library" } });
    const name = specifier.replace(/^node:/, "");
    this.supervisor.onLibrary?.(name, library);
    const createRequire = (start: unknown): unknown =>
      this.requireFor(relative(root, pathIn(String(start)).replace(/\/$/, "/index.js")));
    return { exports: name === "module" ? { ...library, createRequire } : library };
  }
}

function functionFor(path: string, compiled: CompiledModule, waits?: boolean): Wrapped {
  // A trial's edit may have broken it, too.
  const wrapped =
    compiled.body !== undefined &&
    attempt(() => platform.evaluate(wrap(compiled, waits), scriptName(path)));
  if (!wrapped) throw new CannotRun({ kind: "syntax-error", file: path });
  return wrapped as Wrapped;
}
