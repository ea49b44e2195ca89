/** What one module sees of another's exports. What can change is read afresh at each use. */

import type { Binding, CompiledModule, Link } from "../../code.js";

export type Exports = Record<string, unknown>;

export interface Loaded {
  exports: unknown;
  /** For one that is still at work. */
  ready?: unknown;
  /** It is in a circle of imports, or awaits, and may not have all its values yet. */
  isUnfinished?: boolean;
}

interface Importer {
  exports: Exports;
  imported: Exports;
  bindings: Map<string, Binding>;
  load(specifier: string): Loaded;
  /** In a circle, the importer's functions may be called before its import is over. */
  begun(specifier: string): Loaded | undefined;
}

/** The getters of exports that keep their value. */
const constant = new WeakSet<object>();

/** Getters go on its prototype. Values that have settled go on itself, where a loop finds them fast. */
export function newImports(): Exports {
  return Object.create(Object.create(null));
}

/** Returns what to wait for. Its exports come first, so that a circle of imports finds its functions. */
export function link(compiled: CompiledModule, own: Importer): unknown {
  const { exports, links, constants } = compiled;
  for (const [name, local] of exports) {
    const get = own.bindings.get(local)?.get;
    if (get && constants.includes(local)) constant.add(get);
    defineExport(own.exports, name, get ?? (() => own.imported[local]));
  }
  const pending = links.flatMap((each) => follow(each, own) ?? []);
  return pending.length > 1 ? Promise.all(pending) : pending[0];
}

function follow({ specifier, names, reexports = [] }: Link, own: Importer): unknown {
  let source: Loaded | undefined;
  let namespace: Exports | undefined;
  const getter = (name: string) => (): unknown => {
    const exports = (source ?? own.begun(specifier))?.exports;
    if (name !== "*") return exportOf(exports, name);
    namespace ??= namespaceOf(exports, source?.isUnfinished ?? !source);
    return namespace;
  };
  for (const [local, name] of names)
    defineImport(Object.getPrototypeOf(own.imported), local, getter(name));
  source = own.load(specifier);
  for (const [local, name] of source.isUnfinished ? [] : names)
    if (hasSettled(source.exports, name))
      Object.defineProperty(own.imported, local, { value: getter(name)(), configurable: true });
  if (reexports === "all") passOnAll(own.exports, source.exports);
  else for (const [local, name] of reexports) defineExport(own.exports, local, getter(name));
  return source.ready;
}

/** As in Node, an import takes the value that a script's export has at that moment. */
function hasSettled(exports: unknown, name: string): boolean {
  const members: Exports = Object(exports);
  if (name === "*" || (name === "default" && !members.__esModule)) return true;
  const found = Object.getOwnPropertyDescriptor(members, name);
  return found !== undefined && (!found.get || constant.has(found.get));
}

/** The mark is the one by which packages compiled to CommonJS say that they have a default. */
export function newModuleExports(): Exports {
  return Object.defineProperty({}, "__esModule", { value: true, configurable: true });
}

/** It can be replaced, as by a stub. */
function defineExport(exports: object, name: string, get: () => unknown): void {
  const set = (value: unknown): void => defineExport(exports, name, () => value);
  Object.defineProperty(exports, name, { get, set, enumerable: true, configurable: true });
}

function defineImport(imported: object, name: string, get: () => unknown): void {
  const set = (): never => {
    throw new TypeError("Assignment to constant variable.");
  };
  Object.defineProperty(imported, name, { get, set, configurable: true });
}

/** For `export * from`, which gives way to a module's own names. */
function passOnAll(exports: Exports, from: unknown): void {
  for (const name of Object.keys(Object(from)))
    if (name !== "default" && !Object.hasOwn(exports, name))
      defineExport(exports, name, () => exportOf(from, name));
}

/** A script's default is all that it exports. */
function exportOf(exports: unknown, name: string): unknown {
  const members = exports as Exports | undefined;
  return name === "default" && !members?.__esModule ? exports : members?.[name];
}

export function namespaceOf(exports: unknown, isUnfinished = false): Exports {
  const members: Exports = Object(exports);
  const namespace: Exports = Object.setPrototypeOf({}, null);
  Object.defineProperty(namespace, Symbol.toStringTag, { value: "Module" });
  const names = new Set([...Object.keys(members), ...(members.__esModule ? [] : ["default"])]);
  for (const name of [...names].sort()) {
    const get = (): unknown => exportOf(exports, name);
    const member = !isUnfinished && hasSettled(exports, name) ? { value: get() } : { get };
    Object.defineProperty(namespace, name, { ...member, enumerable: true });
  }
  return namespace;
}
