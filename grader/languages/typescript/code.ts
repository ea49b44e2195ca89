import type { PatchGroup } from "./patches.js";

/**
 * What the analyser hands to the host: the submission as bodies of functions, with calls to `Hooks` compiled
 * in.
 */
export interface Code {
  /** By path in the work copy. */
  modules: Record<string, CompiledModule>;
  /** The code of each `run` step by its source, or why it does not compile. */
  snippets: Record<string, CompiledModule | { error: string }>;
  /** Each package that can be imported, and the `node_modules` folder that holds it. */
  libraries: Record<string, string>;
}

export interface Editable {
  source: string;
  patches: PatchGroup[];
  /** With no edit: with its lines counted, and with its variables traced too. */
  bodies: [counted?: string, traced?: string];
}

export interface CompiledModule {
  /** Absent when the file has a syntax error. */
  body?: string;
  /** The source line of each line of `body`, for the few files whose lines have moved. */
  lines?: number[];
  /** For trials: what `body` is made from, with hooks that count lines added. */
  editable?: Editable;
  /** The student's and provided files that it imports, by specifier. */
  imports: Record<string, string>;
  /** The specifiers of the libraries that it imports. */
  libraries: string[];
  /** It may load a file whose name it works out as it runs. */
  loadsByName: boolean;
  /** An ES module, and not a CommonJS script. */
  isModule: boolean;
  isStrict: boolean;
  topLevelAwait: boolean;
  provided: boolean;
  /** What its top level declares. */
  names: string[];
  /** Its `import` and `export … from` statements, in order. */
  links: Link[];
  /** Each name that it exports, and its own name for that. */
  exports: [string, string][];
  /** Those of its names that keep their first value. */
  constants: string[];
  /** Of a provided helper: those of its exports that are variables. */
  exportedVariables?: string[];
  /** The name that its only export stands for, as JavaScript spells it. */
  soleExport?: string;
  /** Its body may use imports by their bare names, as an edit does. That is slower. */
  looksUpImports?: boolean;
}

export interface Link {
  specifier: string;
  /** The importer's name, and the exporter's. The whole module is `*`. */
  names: [string, string][];
  /** The same, for what the importer passes on. */
  reexports?: [string, string][] | "all";
}

/** The name under which compiled code finds its hooks. It is one that no student would choose. */
export const HOOKS = "$grade$7f3a$";

/** A variable that compiled code may use for a moment. */
export const SCRATCH = `${HOOKS}Value`;

/** In a trial: a variable that holds an object of its own for each call of a function. */
export const FRAME = `${HOOKS}Frame`;

/** The name of the function that a file's top level is compiled into. */
export const TOP_LEVEL = `${HOOKS}TopLevel`;

export type Binding = { get(): unknown; set(value: unknown): void };

export const FIRST_LOOP_CHECK = 32;

export interface Hooks extends TaskHooks {
  /** Stands in for `import(…)` and `import.meta`. */
  import: ((specifier: unknown) => Promise<unknown>) & { meta: object };
  /**
   * Makes the top-level names reachable, exported or not, and loads what the file's links name. It
   * gives a promise if any of that is still at work.
   */
  link(bindings: [string, Binding][]): unknown;
  /** By the names that the file gives them. */
  imported: Record<string, unknown>;
  /** Serves `export default`. */
  export(members: { default: unknown }): void;
}

/** Those through which a task watches and steers the program. */
export interface TaskHooks {
  /** Comes before each top-level statement that does something. Returns false to leave it out. */
  enter(line: number): boolean;
  /** Is given what such a statement throws, and throws it on unless loading is to continue. */
  abandon(error: unknown): void;
  /** Is given what a top-level pattern takes apart, which an abandoned statement left undefined. */
  unpack(value: unknown): unknown;
  literal(text: string): string;
  /** Marks an error as thrown on purpose. */
  thrown<Value>(error: Value): Value;
  /** Starts each `catch`, so that the student's code cannot swallow the end of its task. */
  caught(error?: unknown): void;
  /** In a trial: a line is about to run, or with 0 a function to end. `frame` is its call's own, and `own` the variables that a loop's head has just set. */
  at?(
    line: number,
    frame?: object,
    variables?: Record<string, () => unknown>,
    own?: string[],
  ): void;
  /** Called by a loop that has run `rounds` times. Returns the round at which to call again. */
  checkLoop(line: number, column: number, rounds: number): number;
}

/** The event of `process` by which the player tells a test framework's plug-in of a crash. */
export const CRASHED = "programCrashed";

export const BUNDLED_LIBRARIES = ["readline-sync", "prompt-sync"];

/** `chalk` for `chalk/source`, and `@inquirer/prompts` for itself. */
export function packageOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

export const EXTENSIONS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"];

/**
 * The type check's settings, as `tsconfig.json` spells them. The grader and the student's editor
 * share them.
 */
export const CHECKING_OPTIONS = {
  strict: true,
  target: "es2023",
  lib: ["es2023"],
  module: "preserve",
  moduleResolution: "bundler",
  moduleDetection: "force",
  allowJs: true,
  checkJs: true,
  allowImportingTsExtensions: true,
  resolveJsonModule: true,
  noEmit: true,
  skipLibCheck: true,
};

/** Node 20's types lack this, and the grader supplies it. */
export const META_TYPES = "interface ImportMeta { main: boolean }";
