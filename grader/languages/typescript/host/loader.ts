import { dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import type { Isolation, Job } from "../../../model/running/protocol.js";
import type { ImportFact } from "../../../model/source/outline.js";
import type { Place } from "../../../model/source/place.js";
import { attempt } from "../../../support/attempt.js";
import type { Binding, Code, CompiledModule, Hooks } from "../code.js";
import { wrap } from "../wrapper.js";
import { CannotRun } from "./errors.js";
import { preload, requireLibrary, resolveLibrary } from "./libraries.js";
import {
  type Exports,
  type Loaded,
  link,
  namespaceOf,
  newImports,
  newModuleExports,
} from "./linking.js";
import { findFile, pathIn, readData } from "./module-files.js";
import { currentStack, SCRIPT_PREFIX, SNIPPET_SCRIPT } from "./stack.js";
import { beginAsScript, turnOfModule } from "./turns.js";

/** What differs between grading a program and playing it. */
export interface Surroundings
  extends Pick<Hooks, "literal" | "thrown" | "caught" | "abandon" | "unpack"> {
  /** The file that is run as the program, if any is. */
  main?: string;
  enter(statement: Place): boolean;
  at(file: string, ...probe: Parameters<Hooks["at"]>): void;
  lap(file: string, line: number, column: number, rounds: number): number;
  /** May replace members of a provided helper before anything imports it. */
  onHelper(exports: Exports): void;
  onLibrary(name: string, library: unknown): void;
  /** Something is imported by a name that may not stand in the source. */
  onLoad(from: string, load: Omit<ImportFact, "at">): void;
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

const MOST_KEPT = 200;

/** By their code. */
const evaluated = new Map<string, unknown>();

/** One fresh evaluation of a submission's modules. */
export class Loader {
  /** By path, in the order in which they began. */
  readonly instances = new Map<string, Instance>();
  /** `require.cache`, from which a program may take a file to have it run again. */
  private readonly cache: Record<string, Module> = Object.create(null);
  private readonly code: Code;
  private readonly root: string;
  private readonly isolation: Isolation;
  private readonly surroundings: Surroundings;

  constructor({ code, root, isolation }: Job<Code>, surroundings: Surroundings) {
    this.code = code;
    this.root = root;
    this.isolation = isolation;
    this.surroundings = surroundings;
  }

  /** A script's crash is told at once, before anything that it has queued can run. */
  async load(path: string, onCrash: (error: unknown) => void): Promise<void> {
    const { code } = this;
    const packages = Object.values(code.modules).flatMap((module) => module.packages);
    if (packages.length > 0 && !process.features.require_module) await preload(packages, code);
    if (code.modules[path]?.isModule)
      return turnOfModule(this.isolation)
        .then(async () => void (await this.evaluate(path).ready))
        .catch(onCrash);
    return new Promise((resolve) =>
      beginAsScript(this.isolation, () => {
        try {
          this.evaluate(path);
        } catch (error) {
          onCrash(error);
        }
        resolve();
      }),
    );
  }

  /** Runs a step's code among the names of `scope`, and adds its own to `bindings`. */
  runSnippet(
    snippet: CompiledModule,
    from: string,
    scope: object,
    bindings: Instance["bindings"],
  ): unknown {
    const source = `(scope) => { with (scope) return ${wrap(snippet)}; }`;
    const within = evaluate<(scope: object) => Wrapped>(source, SNIPPET_SCRIPT);
    // It imports as the file `from` would.
    return this.run(within(scope), { ...this.newInstance(from, snippet), bindings });
  }

  private newInstance(path: string, compiled?: CompiledModule): Instance {
    const filename = join(this.root, path);
    const isMain = path === this.surroundings.main;
    const module: Module = {
      id: isMain ? "." : filename,
      filename,
      path: dirname(filename),
      exports: compiled?.isModule ? newModuleExports() : {},
      parent: isMain ? null : {},
      loaded: false,
      require: (specifier) => this.require(specifier, path).exports,
    };
    return { path, compiled, module, bindings: new Map() };
  }

  private evaluate(path: string): Instance {
    const known = this.instances.get(path);
    if (known && (known.compiled?.isModule || this.cache[known.module.filename])) return known;
    const compiled = this.code.modules[path];
    const wrapped = compiled && this.wrappedFor(path, compiled);
    const instance = this.newInstance(path, compiled);
    const { module } = instance;
    this.instances.set(path, instance);
    this.cache[module.filename] = module;
    try {
      if (!wrapped) module.exports = readData(module.filename) as Exports;
      else if (this.isAsync(path)) instance.ready = this.run(wrapped, instance);
      else this.run(wrapped, instance);
    } catch (error) {
      delete this.cache[module.filename];
      throw error;
    }
    module.loaded = true;
    if (compiled?.provided) this.offerHelper(instance, compiled);
    return instance;
  }

  /** A stub for one of its variables also serves the helper's own code. */
  private offerHelper({ module, bindings }: Instance, { exportedVariables }: CompiledModule): void {
    this.surroundings.onHelper(module.exports);
    for (const name of exportedVariables ?? [])
      attempt(() => bindings.get(name)?.set(module.exports[name]));
  }

  private wrappedFor(path: string, compiled: CompiledModule): Wrapped {
    const waits = this.linkedFiles(path).some((linked) => this.isAsync(linked, new Set([path])));
    // A trial's edit may have broken it, too.
    const wrapped =
      compiled.body !== undefined &&
      attempt(() => evaluate<Wrapped>(wrap(compiled, waits), SCRIPT_PREFIX + path));
    if (!wrapped) throw new CannotRun({ kind: "syntax-error", file: path });
    return wrapped;
  }

  private isAsync(path: string, seen = new Set<string>()): boolean {
    if (seen.has(path)) return false;
    seen.add(path);
    return (
      this.code.modules[path]?.topLevelAwait ||
      this.linkedFiles(path).some((linked) => this.isAsync(linked, seen))
    );
  }

  private linkedFiles(path: string): string[] {
    const { links, imports } = this.code.modules[path] as CompiledModule;
    return links
      .filter(({ specifier }) => Object.hasOwn(imports, specifier))
      .map(({ specifier }) => imports[specifier] as string);
  }

  private run(wrapped: Wrapped, instance: Instance): unknown {
    const { module, path, compiled } = instance;
    const given = [module.exports, this.requireFor(path), module, module.filename, module.path];
    const body = wrapped(this.hooksFor(instance))(...given);
    return compiled?.isModule ? body() : body.apply(module.exports, given);
  }

  private hooksFor(instance: Instance): Hooks {
    const { surroundings } = this;
    const { path, module, bindings } = instance;
    const url = pathToFileURL(module.filename).href;
    const meta = {
      url,
      main: path === surroundings.main,
      filename: module.filename,
      dirname: module.path,
      resolve: (specifier: string): string => new URL(specifier, url).href,
    };
    const hooks: Hooks = {
      import: Object.assign((specifier: unknown) => this.import(String(specifier), path), { meta }),
      link: () => this.link(instance, hooks.imported),
      imported: newImports(),
      export: (members) => void Object.assign(module.exports, members),
      expose(own) {
        for (const [name, binding] of own) bindings.set(name, binding);
      },
      enter: (line) => surroundings.enter({ file: path, line }),
      abandon: surroundings.abandon,
      at: (...probe) => surroundings.at(path, ...probe),
      unpack: surroundings.unpack,
      literal: surroundings.literal,
      thrown: surroundings.thrown,
      caught: surroundings.caught,
      checkLoop: (line, column, rounds) => surroundings.lap(path, line, column, rounds),
    };
    return hooks;
  }

  private link({ path, compiled, module, bindings }: Instance, imported: Exports): unknown {
    const own = { exports: module.exports, bindings, imported };
    return link(compiled as CompiledModule, own, {
      begun: (specifier) => this.instances.get(this.fileFor(specifier, path) ?? "")?.module,
      // An import is a top-level statement like any other, and can be given up.
      load: (specifier) => {
        try {
          return this.require(specifier, path);
        } catch (error) {
          this.surroundings.abandon(error);
          return { exports: {} };
        }
      },
    });
  }

  private async import(specifier: string, from: string): Promise<Exports> {
    await turnOfModule(this.isolation);
    if (!process.features.require_module) await preload([specifier], this.code);
    const { exports, ready, isUnfinished } = this.require(specifier, from, "ERR_MODULE_NOT_FOUND");
    await ready;
    return namespaceOf(exports, isUnfinished);
  }

  private requireFor(from: string): unknown {
    const resolve = (specifier: string): string => {
      const file = this.fileFor(specifier, from);
      const found = file ? join(this.root, file) : resolveLibrary(specifier, this.code);
      return found ?? this.notFound(specifier, from);
    };
    const main = this.instances.get(this.surroundings.main ?? "")?.module;
    const require = (specifier: string): unknown => this.require(specifier, from).exports;
    return Object.assign(require, {
      main: main ?? { filename: process.argv[1] },
      cache: this.cache,
      resolve,
    });
  }

  private fileFor(specifier: string, from: string): string | undefined {
    const { imports = {} } = this.code.modules[from] ?? {};
    return Object.hasOwn(imports, specifier)
      ? imports[specifier]
      : findFile(specifier, from, this.code, this.root);
  }

  private require(specifier: string, from: string, errorCode?: string): Loaded {
    const path = this.fileFor(specifier, from);
    const isComputed = this.code.modules[from]?.loadsByName ?? true;
    if (path !== undefined) {
      if (isComputed && !path.endsWith(".json"))
        this.surroundings.onLoad(from, { module: `./${path}`, target: { kind: "file", path } });
      const { module, ready } = this.evaluate(path);
      return {
        exports: module.exports,
        ready,
        isUnfinished: !module.loaded || ready !== undefined,
      };
    }
    const library =
      requireLibrary(specifier, this.code) ?? this.notFound(specifier, from, errorCode);
    if (isComputed)
      this.surroundings.onLoad(from, { module: specifier, target: { kind: "library" } });
    const name = specifier.replace(/^node:/, "");
    this.surroundings.onLibrary(name, library);
    const createRequire = (start: unknown): unknown =>
      this.requireFor(relative(this.root, pathIn(String(start)).replace(/\/$/, "/index.js")));
    return { exports: name === "module" ? { ...library, createRequire } : library };
  }

  private notFound(module: string, file: string, code = "MODULE_NOT_FOUND"): never {
    // The outline has the place of a name that stands in the source.
    const at = this.code.modules[file]?.loadsByName ? currentStack()[0] : undefined;
    const line = at?.file === file ? at.line : undefined;
    throw Object.assign(new CannotRun({ kind: "bad-import", file, module, line }), { code });
  }
}

function evaluate<Value>(source: string, filename: string): Value {
  const key = filename + source;
  const value = evaluated.get(key) ?? new Script(source, { filename }).runInThisContext();
  // Trials would fill it with code that is never run again.
  if (evaluated.size > MOST_KEPT) evaluated.clear();
  evaluated.set(key, value);
  return value;
}
