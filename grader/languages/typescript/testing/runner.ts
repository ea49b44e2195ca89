/** Chooses the framework for a file of tests, and says how to start it. */

import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import type { Framework } from "../../../model/course/suite.js";
import { UserError } from "../../../model/errors.js";
import type { WorkCopy } from "../../../model/files.js";
import type { Language, Testing } from "../../../model/language.js";
import { unique } from "../../../support/collections.js";
import { decodeText } from "../../../support/decode.js";
import { displayPath } from "../../../support/system/files.js";
import { builtFile, packageFolder } from "../../../support/system/installation.js";
import { installedFolder } from "../packages.js";
import { adaptedCopy } from "./adapted-copy.js";
import { readSuite } from "./written-tests.js";

/** What each framework's process loads of ours. */
const PLUG_INS = [
  "jest-start",
  "jest-environment",
  "jest-transform",
  "vitest-start",
  "node-test-start",
];
/** They would change how a framework reads the files. */
const SETTINGS = /(^|\/)(package|tsconfig)\.json$/;

export function testingWith({
  launcher,
  inspect,
}: Pick<Required<Language>, "launcher" | "inspect">): Testing {
  return {
    async runner(request, given, course, packages) {
      const copy = adaptedCopy(given, request);
      const framework =
        request.framework ??
        frameworkOf(sourceOf(copy, request.entry), course, request.tested !== undefined);
      const play = launcher("play", packages);
      const [node = "", ...rest] = play.command;
      const readable = [...play.readable, ...PLUG_INS.map((name) => builtFile(`${name}.cjs`))];
      if (framework === "node:test") {
        // Our player lets any Node run tests that are in TypeScript.
        const needs = { typeCheck: false, replaceable: [], packages };
        const { code } = await inspect({ ...copy, entries: { entry: request.entry } }, needs);
        const start = builtFile("node-test-start.cjs");
        const command = [node, "--require", start, `--test-reporter=${start}`, ...rest];
        return { ...play, command, readable, copy, code, folders: [] };
      }
      const folder = installedFolder(framework, course);
      if (!folder)
        throw new UserError(
          `These tests need ${framework}. Run "npm install ${framework}" in ${displayPath(course)}.`,
        );
      const folders = unique([
        dirname(folder),
        dirname(realpathSync(folder)),
        ...(packages?.folders ?? []),
      ]);
      return {
        ...play,
        command: [node, builtFile(`${framework}-start.cjs`)],
        readable: [...readable, ...folders],
        copy: { ...copy, files: copy.files.filter(({ path }) => !SETTINGS.test(path)) },
        folders: [...folders, dirname(packageFolder("readline-sync"))],
        helperProcesses: 4,
        // A bundler, or any WebAssembly, sets aside far more than it uses.
        reservedMb: 8192,
      };
    },
    packagesFor(course, suite) {
      if (!suite) return ["vitest", ...(installedFolder("jest", course) ? ["jest"] : [])];
      const framework = suite.framework ?? frameworkOf(suite.source, course, true);
      return framework === "node:test" ? [] : [framework];
    },
    readSuite,
    standIn: (names, isFatal) => `// @ts-nocheck
const $call = () => ${isFatal ? 'process.kill(process.pid, "SIGKILL")' : "$any"};
const $any = new Proxy(function () {}, {
  get: (_, key) => (key === "then" ? undefined : key === Symbol.toPrimitive ? () => 0 : $any),
  apply: $call,
  construct: $call,
});
export { ${unique([...names, "default"]).map((name) => `$any as ${name}`)} };
`,
  };
}

/** By what the file imports, else by the globals that it uses, else by what is installed. */
function frameworkOf(source: string, course: string, isSuite: boolean): Framework {
  const imported = /(?:from|require\(|import\(?)\s*["'](node:test|vitest|@jest\/globals)["']/.exec(
    source,
  )?.[1];
  if (imported) return imported === "@jest/globals" ? "jest" : (imported as Framework);
  const used: Framework[] = /\bjest\.\w|\bx(test|it|describe)\(/.test(source)
    ? ["jest"]
    : /\bvi\.\w/.test(source)
      ? ["vitest"]
      : [];
  if (isSuite && used[0]) return used[0];
  // Only jest has globals unasked, but students' tests could count on vitest's before jest was offered.
  const order: Framework[] = isSuite ? ["jest", "vitest"] : [...used, "vitest", "jest"];
  return order.find((name) => installedFolder(name, course)) ?? (isSuite ? "jest" : "node:test");
}

function sourceOf({ files }: WorkCopy, entry: string): string {
  return decodeText(files.find(({ path }) => path === entry)?.read() ?? new Uint8Array());
}
