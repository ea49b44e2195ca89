/** What one module sees of another's exports. Each is read afresh, as the exporter may change it. */

export type Exports = Record<string, unknown>;

/** The mark is the one by which packages compiled to CommonJS say that they have a default. */
export function newModuleExports(): Exports {
  return Object.defineProperty({}, "__esModule", { value: true, configurable: true });
}

/** It can be replaced, as by a stub. */
export function defineExport(exports: object, name: string, get: () => unknown): void {
  const set = (value: unknown): void => defineExport(exports, name, () => value);
  Object.defineProperty(exports, name, { get, set, enumerable: true, configurable: true });
}

export function defineImport(imported: object, name: string, get: () => unknown): void {
  const set = (): never => {
    throw new TypeError("Assignment to constant variable.");
  };
  Object.defineProperty(imported, name, { get, set, configurable: true });
}

/** For `export * from`, which gives way to a module's own names. */
export function passOnAll(exports: Exports, from: unknown): void {
  for (const name of Object.keys(Object(from)))
    if (name !== "default" && !Object.hasOwn(exports, name))
      defineExport(exports, name, () => exportOf(from, name));
}

/** A script's default is all that it exports. */
export function exportOf(exports: unknown, name: string): unknown {
  const members = exports as Exports | undefined;
  return name === "default" && !members?.__esModule ? exports : members?.[name];
}

export function namespaceOf(exports: unknown): Exports {
  const members: Exports = Object(exports);
  const namespace: Exports = Object.create(null, { [Symbol.toStringTag]: { value: "Module" } });
  const names = new Set([...Object.keys(members), ...(members.__esModule ? [] : ["default"])]);
  for (const name of [...names].sort())
    Object.defineProperty(namespace, name, {
      get: () => exportOf(exports, name),
      enumerable: true,
    });
  return namespace;
}

/** The one thing that a file exports, if there is just one. */
export function soleExportOf(exports: unknown): unknown {
  return typeof exports === "function" ? exports : (exports as Exports | undefined)?.default;
}
