import { describe, expect, test } from "vitest";
import type { Grade } from "../../model/results/grade.js";
import { textFile } from "../../support/content.js";
import { gradeCommand } from "../../testing/cli.js";
import { folderWith } from "../../testing/folders.js";
import { SMALL_COURSE } from "../../testing/small-course.js";
import { builtIn, filesIn, languages, pythonSolution } from "../../testing/work.js";
import { findSimilar } from "./similar.js";

const first = (files: Record<string, string>) => Object.values(files)[0];
const SOURCES = {
  typescript: ["wordle", "hangman", "wheel-of-fortune"].map(
    (id) => Object.values(filesIn(`reference/${id}`)).at(-1) as string,
  ),
  python: ["wordle", "hangman", "wheel-of-fortune"].map((id) => first(pythonSolution(id))),
};

/** Other names, comments, quotes and brackets, and its functions in the opposite order. */
function disguised(source: string, comment: string): string {
  return source
    .replace(/\b(guess|secret|index|boxes|turn|emojified)\b/g, "my_$1")
    .replace(/return (\w+)/g, "return ($1)")
    .replace(/"codes"/, "'codes'")
    .replace(/\+= 1;?$/gm, `$& ${comment} one more\n`)
    .split(/\n(?=def |export function )/)
    .reverse()
    .join("\n");
}

describe.each([
  ["typescript", "a.ts", "//"],
  ["python", "a.py", "#"],
] as const)("in %s", (language, path, comment) => {
  const [wordle, hangman, wheel] = SOURCES[language];
  const similar = async (texts: string[], starter = "", lms: object[] = []) => {
    const grades = texts.map(
      (text, index) =>
        ({
          student: `s${index}`,
          assignment: "a",
          language,
          lms: lms[index],
          detail: { sources: [{ path, text }] },
        }) as Grade,
    );
    const assignment = {
      ...builtIn("wordle"),
      starters: { [language]: [textFile(path, starter)] },
    };
    return findSimilar({ grades, earlier: new Map(), assignment }, languages);
  };

  test("a disguise hides nothing, and the fragments are the same code", async () => {
    const copy = disguised(wordle, comment);
    const [plain] = await similar([wordle, hangman, wheel, wordle]);
    const pairs = await similar([wordle, hangman, wheel, copy]);
    expect(pairs).toMatchObject([{ students: ["s0", "s3"], similarity: plain.similarity }]);
    expect(plain.similarity).toBeGreaterThan(0.9);
    const linesOf = (text: string, { line, endLine }: { line: number; endLine: number }) =>
      text
        .split("\n")
        .slice(line - 1, endLine)
        .join();
    const [, theirs] =
      pairs[0].fragments.find(([own]) => linesOf(wordle, own).includes("+= YELLOW_BOX")) ?? [];
    expect(theirs && linesOf(copy, theirs)).toContain("my_boxes += YELLOW_BOX");
  });

  test("starter code, what most share, and a team's own work count for nothing", async () => {
    expect(await similar([wordle, wordle, hangman], wordle)).toEqual([]);
    const extra = language === "python" ? "\nprint" : "\nconsole.log";
    const alike = [1, 2, 3, 4].map((number) => `${wordle}${extra}(${number})`);
    expect(await similar([...alike, hangman])).toEqual([]);
    expect(await similar([wordle, wordle, hangman], "", [{ team: "1" }, { team: "1" }])).toEqual(
      [],
    );
    expect(
      await similar([wordle, wordle, hangman], "", [{ team: "1" }, { team: "2" }]),
    ).toHaveLength(1);
  });

  test("identical work is listed at 100%, however short or common, unless it is the starter", async () => {
    const five = await similar([wheel, hangman, ...Array(5).fill(wordle)]);
    expect(five.map(({ similarity, identical }) => [similarity, identical])).toEqual(
      Array(10).fill([1, 5]),
    );
    const short = "total = price * 2\n";
    expect(
      await similar([short, short.replace("price", "cost"), `${comment} By Cy\n${short}`]),
    ).toMatchObject([
      { students: ["s0", "s2"], similarity: 1, fragments: [[{ line: 1 }, { line: 2 }]] },
    ]);
    expect(await similar([short, short], short)).toEqual([]);
    expect(await similar(Array(60).fill(short))).toHaveLength(59);
  });

  test("a pair says which lines are the starter's, and which were left out as common", async () => {
    const starter = `${comment} Given to all\n`;
    const texts = [`${starter}${wheel}\n${wordle}`, `${starter}${wheel}\n${wordle}\nx = 1`];
    const others = [1, 2, 3].map((number) => `${wheel}\ny = ${number}`);
    const [{ leftOut }] = await similar([...texts, ...others], starter);
    expect(leftOut[0].starter).toEqual([{ file: path, line: 1, endLine: 1 }]);
    const common = leftOut[0].common.flatMap(({ line, endLine }) =>
      texts[0].split("\n").slice(line - 1, endLine),
    );
    expect(common.filter((line) => wheel.includes(line)).length).toBeGreaterThan(10);
    expect(common.join()).not.toContain("+= YELLOW_BOX");
  });

  test("source that does not parse is still compared", async () => {
    expect(await similar([`${wordle}\n) oops (`, wordle, ""])).toMatchObject([
      { students: ["s0", "s1"] },
    ]);
  });
});

test("Python that differs only in its indentation is not identical", async () => {
  const grades = ["", "    "].map((indent, index) => ({
    student: `s${index}`,
    language: "python",
    detail: {
      sources: [
        {
          path: "a.py",
          text: `def f(xs):\n    for x in xs:\n        print(x)\n    ${indent}return 1\n`,
        },
      ],
    },
  }));
  const pairs = await findSimilar({ grades: grades as Grade[], earlier: new Map() }, languages);
  expect(pairs.filter(({ identical }) => identical)).toEqual([]);
});

test("--also compares with an earlier term, whose own pairs are left out", async () => {
  const [wordle, hangman, wheel] = SOURCES.typescript;
  const course = folderWith({
    ...SMALL_COURSE,
    ...{ "now/ann/hi.ts": wordle, "now/bo/hi.ts": hangman },
    ...{ "then/cy/hi.ts": wordle, "then/di/hi.ts": wheel, "then/ed/hi.ts": wheel },
  });
  await Promise.all(
    ["now", "then"].map((term) =>
      gradeCommand([term, "--quick", "--results", `${term}-results`], course),
    ),
  );
  const run = (...args: string[]) => gradeCommand(["similar", "now-results", ...args], course);
  expect((await run()).stdout).toContain("No two submissions");
  expect(JSON.parse((await run("--also", "then-results", "-f", "json")).stdout)).toMatchObject({
    version: 1,
    pairs: [{ assignment: "hi", students: ["ann", "cy"], earlier: "then-results" }],
  });
  expect((await run("--also", "now-results")).stderr).toContain("this term's own folder");
});
