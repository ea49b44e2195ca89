/** Reads `pairs`: a folder of inputs, each with the output that it must give. */

import type { Case } from "../../../model/course/case.js";
import { linesIn } from "../../../model/running/dialogue.js";
import { groupBy } from "../../../support/collections.js";
import { decodeText } from "../../../support/decode.js";
import { suggest } from "../../../support/words.js";
import type { YamlFile } from "../../yaml/yaml-file.js";
import type { FixtureData } from "../fixture-schema.js";
import { type FixtureContext, readCase } from "./case.js";
import { CaseKeys } from "./case-keys.js";

/** The word that tells a file's side: `1.in`, `input1.txt` or `in/1.txt`. */
const SIDE = /(?<![a-z])(?:(in|inputs?|stdin)|out|outputs?|stdout|ans|expected)(?![a-z])/gi;
const MOST_BYTES = 5_000_000;

interface Half {
  path: string;
  name: string;
  isInput: boolean;
  read(): string;
}

export function readPairs(
  file: YamlFile,
  folder: string,
  settings: FixtureData["tests"] = {},
  context: FixtureContext,
): Case[] {
  const halves = halvesIn(file, folder);
  const named = [...groupBy(halves, ({ name }) => name.toLowerCase()).values()];
  named.sort(([a], [b]) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const names = named.map(([{ name }]) => name);
  for (const name of Object.keys(settings).filter((each) => !names.includes(each)))
    file.reportKey(["tests", name], `There is no pair "${name}". ${suggest(name, names)}`);

  const {
    transcript: _transcript,
    stdin: _stdin,
    steps: _steps,
    ...defaults
  } = context.defaults.data;
  return named.flatMap((own) => {
    const [{ name, path }] = own;
    const [input, output] = [true, false].map((side) =>
      own.find(({ isInput }) => isInput === side),
    );
    if (!input || !output || own.length > 2) {
      const lacking = input ? "no file of output" : "no file of input";
      const problem = own.length > 2 ? "more than one partner" : `${lacking} beside it`;
      file.report(["pairs"], `${path} has ${problem}. Name each pair like 1.in and 1.out.`);
      return [];
    }
    const data = settings[name];
    const keys = new CaseKeys(
      file,
      { path: data ? ["tests", name] : ["pairs"], data: data ?? {} },
      [{ path: [], data: defaults }],
    );
    const testCase = readCase(keys, name, context);
    const [stdin, printed] = [input.read(), output.read()];
    file.included.push(name, stdin, printed);
    // An editor may have left the last line of either without its break.
    const step = {
      ...testCase.steps[0],
      stdin: stdin.replace(/[^\n]$/, "$&\n"),
      transcript: linesIn(printed),
    };
    const usual = testCase.ignore ?? context.assignment.ignore;
    const ignore = step.transcript.at(-1)?.open
      ? [...usual, "final-newline" as const]
      : testCase.ignore;
    return { ...testCase, steps: [step], ignore };
  });
}

function halvesIn(file: YamlFile, folder: string): Half[] {
  const { filesUnder, namesIn, displayPath } = file.course;
  const whole = folder === "." ? file.folder : `${file.folder}/${folder.replace(/^\.\/|\/$/g, "")}`;
  const files = filesUnder(whole);
  const halves = files.flatMap(({ path, size, read }): Half[] => {
    const side = [...path.matchAll(SIDE)].at(-1);
    if (!side || /\.ya?ml$/i.test(path)) return [];
    const shown = displayPath(`${whole}/${path}`);
    if (size > MOST_BYTES) file.report(["pairs"], `${shown} is over 5 MB. Use a smaller file.`);
    const stem =
      /\.(in|out|ans)$/i.test(path) && !path.includes("/")
        ? path.slice(0, side.index)
        : path.replace(SIDE, "");
    const name = stem.replace(/\.txt$/i, "").replace(/^[-_./ ]+|[-_./ ]+$/g, "") || "1";
    return [
      {
        path: shown,
        name,
        isInput: !!side[1],
        read: () => (size > MOST_BYTES ? "" : decodeText(read())),
      },
    ];
  });
  if (halves.length > 0) return halves;
  const folders = namesIn(file.folder).filter(
    (name) => namesIn(`${file.folder}/${name}`).length > 0,
  );
  file.report(
    ["pairs"],
    files.length > 0
      ? `${displayPath(whole)} holds no pair. Name each like 1.in and 1.out.`
      : `There is no folder ${displayPath(whole)}, or it is empty. ${folders.length > 0 ? suggest(folder, folders) : ""}`.trim(),
  );
  return [];
}
