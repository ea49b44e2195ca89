/** Reads `suite`: a file of the instructor's own tests, with what the fixture says of them. */

import { basename, extname, normalize } from "pathe";
import { FRAMEWORKS, type Framework, type Suite } from "../../../model/course/suite.js";
import { contentOf } from "../../../support/content.js";
import { decodeText } from "../../../support/decode.js";
import { filesUsedBy } from "../../../support/suite-files.js";
import { listOf } from "../../../support/words.js";
import type { YamlFile, YamlNode } from "../../yaml/yaml-file.js";
import { checkHint } from "../cross-checks.js";
import type { FixtureData } from "../fixture-schema.js";
import { type FixtureContext, readCase } from "./case.js";
import { CaseKeys } from "./case-keys.js";
import { readDataFile } from "./texts.js";

const KINDS: { language: string; extension: RegExp; frameworks: Framework[] }[] = [
  { language: "python", extension: /\.py$/i, frameworks: FRAMEWORKS.slice(0, 3) },
  { language: "python", extension: /\.(txt|rst|md|doctest)$/i, frameworks: ["doctest"] },
  { language: "typescript", extension: /\.[cm]?[jt]s$/i, frameworks: FRAMEWORKS.slice(3) },
];

/** The defaults of a file that also mean something for a test. */
const SUITE_KEYS = ["file", "given", "seed", "weight", "hint", "hidden"];

export function readSuite(
  file: YamlFile,
  written: string,
  data: FixtureData,
  context: FixtureContext,
): Suite {
  const { framework, unskip = false, tests = {}, except = [], listed } = data;
  const path = normalize(written);
  const stems = context.assignment.files
    .filter(({ isTests }) => !isTests)
    .map(({ name }) => basename(name));
  // A solution that was left beside the suite must not be tested in place of the student's.
  const isSolution = (own: string): boolean =>
    /\.(py|[cm]?[jt]s)$/i.test(own) && stems.includes(basename(own, extname(own)));
  const kind = KINDS.find(({ extension }) => extension.test(path));
  if (!kind)
    file.report(
      ["suite"],
      "A suite is a file of Python, JavaScript or TypeScript, or a .txt file of doctests.",
    );
  else if (framework && !kind.frameworks.includes(framework))
    file.report(
      ["framework"],
      `${framework} cannot run ${basename(path)}. Use ${listOf(kind.frameworks, "or")}.`,
    );
  if (/^(\.\.)?\//.test(path))
    file.report(["suite"], "Keep the suite beside this file, or in a folder there.");
  if (isSolution(path))
    file.report(
      ["suite"],
      `${basename(path)} has the name of the student's own file. Rename it, or turn its doctests into cases with grade import.`,
    );

  const content = readDataFile(file, file.nodeAt(["suite"]) as YamlNode, path);
  const defaults = Object.entries(context.defaults.data);
  for (const [key] of data.cases ? [] : defaults.filter(([each]) => !SUITE_KEYS.includes(each)))
    file.reportKey([key], `"${key}" is for cases, and means nothing to a suite.`);
  const keys = new CaseKeys(file, { path: ["suite"], data: {} }, [
    { path: [], data: Object.fromEntries(defaults.filter(([key]) => SUITE_KEYS.includes(key))) },
  ]);
  const suite: Suite = {
    ...readCase(keys, path, context),
    path,
    language: kind?.language ?? "",
    source:
      typeof content === "string"
        ? content
        : decodeText(file.course.read(`${file.folder}/${path}`)),
    neighbours: file.course
      .filesUnder(file.folder)
      .filter(
        (each) =>
          each.path !== path &&
          !/\.ya?ml$|__pycache__\//i.test(each.path) &&
          !isSolution(each.path),
      ),
    framework,
    unskip,
    settings: Object.entries(tests).map(([name, own]) => {
      checkHint(file, ["tests", name, "hint"], own.hint);
      return { ...own, name, at: file.placeOf(["tests", name], true) };
    }),
    except: except.map((name, index) => ({ name, at: file.placeOf(["except", index]) })),
    listed,
  };
  if (context.assignment.suites.some(({ id }) => id === suite.id))
    file.report(["suite"], `This part already has the suite ${path}.`);
  file.included.push(...filesUsedBy(suite).map(({ read }) => contentOf(read())));
  return suite;
}
