/** Each input that can grow, with a command that reads it. */

import { join } from "node:path";
import { writeWithFolders } from "../grader/support/system/files.js";
import { git, importHistory } from "../grader/testing/git.js";
import { HALF_RIGHT, RIGHT, SMALL_COURSE } from "../grader/testing/small-course.js";
import { newFolder, SANDBOX_ON, type SetUp, timeGrade } from "./measure.js";
import { writeMarkersChanges, writeResults } from "./results.js";

interface Command {
  args: string[];
  prints: string | RegExp;
}

export interface GrowthRow {
  name: string;
  usualSize: number;
  write(size: number, checkout: string): Command | Promise<Command>;
}

type Files = Record<string, string>;

const FULL_POINTS = "10 / 10";
const DUE = Date.parse("2026-03-01T23:59:00-05:00");

export const GROWTH_ROWS: GrowthRow[] = [
  { name: "Lines of a Python function", usualSize: 500, write: pythonFunction },
  { name: "Lines of a TypeScript function", usualSize: 500, write: typeScriptFunction },
  { name: "Lines of a wrong transcript", usualSize: 500, write: wrongTranscript },
  { name: "Cases of an assignment", usualSize: 100, write: manyCases },
  { name: "Files of a submission", usualSize: 50, write: manyFiles },
  { name: "Students of a TypeScript class", usualSize: 30, write: typeScriptClass },
  { name: "Students of a Python class", usualSize: 30, write: pythonClass },
  { name: "Commits of a repository", usualSize: 100, write: repository },
  { name: "Students of a Canvas sheet", usualSize: 300, write: canvasSheet },
  { name: "Students of a Moodle worksheet", usualSize: 300, write: moodleWorksheet },
  { name: "Results for grade report", usualSize: 300, write: readingResults("report") },
  { name: "Results for grade term", usualSize: 300, write: readingResults("term") },
  { name: "Results for grade similar", usualSize: 100, write: readingResults("similar") },
  { name: "Markers' changes", usualSize: 500, write: markersChanges },
];

export function atSize({ write }: GrowthRow, size: number): SetUp {
  return async (checkout) => {
    const { args, prints } = await write(size, checkout);
    return { time: () => timeGrade(checkout, args, { prints }) };
  };
}

function pythonFunction(lines: number): Command {
  const tests = repeated(lines / 2, (n) => `    if name == "name ${n}":\n        word = "${n}"`);
  const text = `def greet(name):\n    word = "Hi"\n${tests}\n    print(word, name)\n`;
  return { args: grading({ "work/hi.py": text }), prints: FULL_POINTS };
}

function typeScriptFunction(lines: number): Command {
  const tests = repeated(lines / 2, (n) => `  if (name === "name ${n}")\n    word = "${n}";`);
  const text = `function greet(name: string) {\n  let word = "Hi";\n${tests}\n  console.log(word, name);\n}\n`;
  return { args: grading({ "work/hi.ts": text }), prints: FULL_POINTS };
}

/** Every line is wrong. */
function wrongTranscript(lines: number): Command {
  const transcript = repeated(lines, (n) => `Hi Ada, for time ${n}`);
  const args = grading({
    "fixtures/hi/main.yaml": greetings([{ args: ["Ada"], transcript }]),
    "work/hi.ts": `function greet(name: string) {
  for (let n = 0; n < ${lines}; n++) console.log("Hello " + name + ", for time " + n);
}`,
  });
  return { args, prints: "Hello Ada" };
}

/** One in ten fails. */
function manyCases(count: number): Command {
  const cases = Array.from({ length: count }, (_, n) => ({
    args: [`Ada ${n}`],
    transcript: `Hi Ada ${n}`,
  }));
  const args = grading({
    "fixtures/hi/main.yaml": greetings(cases),
    "work/hi.ts": `function greet(name: string) {
  console.log((name.endsWith("7") ? "Who is " : "Hi ") + name);
}`,
  });
  return { args, prints: "Who is Ada" };
}

function manyFiles(count: number): Command {
  const parts = Array.from({ length: count }, (_, n) => [
    `work/part${n}.ts`,
    `export function part${n}(text: string): string {\n  return text.trim();\n}\n`,
  ]);
  const imports = repeated(count, (n) => `import { part${n} } from "./part${n}";`);
  const calls = repeated(count, (n) => `  name = part${n}(name);`);
  const text = `${imports}\nfunction greet(name: string) {\n${calls}\n  console.log("Hi", name);\n}\n`;
  const args = grading({ ...Object.fromEntries(parts), "work/hi.ts": text });
  return { args, prints: FULL_POINTS };
}

function typeScriptClass(students: number): Command {
  return smallClass(students, "hi.ts", (n) => `${n % 2 === 0 ? RIGHT : HALF_RIGHT} // ${n}\n`);
}

function pythonClass(students: number): Command {
  const program = (n: number): string =>
    `def greet(name):\n    print("${n % 2 === 0 ? "Hi" : "Who is"}", name)  # ${n}\n`;
  return smallClass(students, "hi.py", program);
}

/** With small programs and no type check, what each student costs is mostly the start of a host. */
function smallClass(students: number, file: string, program: (number: number) => string): Command {
  const files = Array.from({ length: students }, (_, n) => [
    `work/student-${n}/${file}`,
    program(n),
  ]);
  const args = [...grading(Object.fromEntries(files)), "--quick"];
  return { args, prints: `student-${students - 1}` };
}

/** Each commit changes the work, and the last half are late. */
function repository(commits: number): Command {
  const args = grading({});
  const history = Array.from({ length: commits }, (_, n) => ({
    at: new Date(DUE + (n - commits / 2) * 60_000).toISOString(),
    parents: n === 0 ? [] : [n - 1],
    files: { "hi.ts": `${RIGHT} // Draft ${n}\n` },
  }));
  const folder = args[0] as string;
  importHistory(folder, history);
  git(folder, ["checkout", "--quiet", "--force", "main"]);
  return { args: [...args, "--as-of", "now"], prints: "Late by" };
}

function canvasSheet(students: number, checkout: string): Promise<Command> {
  const header = "Student,ID,Section,Quiz (4),Wordle (5)\n    Points Possible,,,10,100";
  const rows = repeated(students, (n) => `Student ${n},${n},A,7.5,`);
  return fillingSheet("canvas", `${header}\n${rows}\n`, students, checkout);
}

function moodleWorksheet(students: number, checkout: string): Promise<Command> {
  const header = "Identifier,Full name,Status,Grade,Maximum Grade";
  const rows = repeated(students, (n) => `Participant ${n},Student ${n},Submitted,,100.00`);
  return fillingSheet("moodle", `${header}\n${rows}\n`, students, checkout);
}

async function fillingSheet(
  system: "canvas" | "moodle",
  text: string,
  students: number,
  checkout: string,
): Promise<Command> {
  const results = await writeResults(checkout, students, system);
  const sheet = join(newFolder(), "sheet.csv");
  writeWithFolders(sheet, text);
  return {
    args: ["report", results, "-f", system, "--gradebook", sheet, "--automatic-only"],
    prints: new RegExp(`Student ${students - 1},.*(Submitted|7\\.5),\\d`),
  };
}

function readingResults(command: string): GrowthRow["write"] {
  return async (students, checkout) => ({
    args: [command, await writeResults(checkout, students)],
    prints: /student-\d/,
  });
}

async function markersChanges(changes: number, checkout: string): Promise<Command> {
  const students = 50;
  const results = await writeResults(checkout, students);
  writeMarkersChanges(results, students, changes);
  return { args: ["report", results, "-f", "json"], prints: `Draft ${changes / students - 1}` };
}

/** The arguments that grade `work/` in the small course, once these files are added to it. */
function grading(files: Files): string[] {
  const course = newFolder();
  for (const [path, text] of Object.entries({ ...SMALL_COURSE, ...files }))
    writeWithFolders(join(course, path), text);
  return [join(course, "work"), "--course", course, ...SANDBOX_ON];
}

function greetings(cases: object[]): string {
  return JSON.stringify({ call: "greet", cases }, null, 2);
}

function repeated(count: number, line: (number: number) => string): string {
  return Array.from({ length: count }, (_, number) => line(number)).join("\n");
}
