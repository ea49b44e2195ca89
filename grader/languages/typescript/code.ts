/** What the analyser hands to the host: the submission as CommonJS, with calls to `Hooks` compiled in. */
export interface Code {
  /** By path in the work copy. */
  modules: Record<string, CompiledModule>;
  /** The folders of the libraries that come with the grader, by name. */
  libraries: Record<string, string>;
}

export interface CompiledModule {
  /** Absent when the file has a syntax error. */
  body?: string;
  /** The source line of each line of `body`. */
  lines: number[];
  /** The student's and provided files that it imports, by specifier. */
  imports: Record<string, string>;
  topLevelAwait: boolean;
  provided: boolean;
}

/** The name under which compiled code finds its hooks. */
export const HOOKS = "__grade";

export const FIRST_LAP = 32;

export interface Hooks {
  /** Stands in for `import.meta`. */
  meta: { url: string; main: boolean; filename: string; dirname: string };
  /** True when only one function is wanted, so that the statements which run the program are skipped. */
  calling: boolean;
  /** Serves compiled imports, since a file may declare a `require` of its own. */
  require(specifier: string): unknown;
  /** Makes top-level names reachable, exported or not. */
  expose(bindings: Record<string, () => unknown>): void;
  literal(text: string): string;
  /** Marks an error as thrown on purpose. */
  thrown<Value>(error: Value): Value;
  /** Starts each `catch`, so that the student's code cannot swallow the end of its task. */
  caught(): void;
  /** Called by a loop that has run `rounds` times. Returns the round at which to call again. */
  lap(line: number, column: number, rounds: number): number;
}

export const BUNDLED_LIBRARIES = ["readline-sync", "prompt-sync"];

export const EXTENSIONS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"];

/** The type check's settings, as `tsconfig.json` spells them. The grader and the student's editor share them. */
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
