import { Option } from "commander";
import type { Define } from "./define.js";
import {
  addReportOptions,
  alsoOption,
  assignmentOption,
  formatOption,
  wholeNumber,
} from "./options.js";

export function defineForStaff(command: Define): void {
  addReportOptions(
    command(
      "report <results>",
      "report on stored results, without grading again",
      ["grade report results -f csv"],
      () => import("../commands/staff/report.js"),
    ),
  )
    .addOption(assignmentOption())
    .addOption(
      new Option("--each <dir>", "write a page for each student, to hand back").conflicts([
        "showHidden",
        "output",
      ]),
    )
    .addOption(
      new Option(
        "--feedback <zip>",
        "write those pages as one upload: for Canvas, or with --gradebook for Moodle",
      ).conflicts(["showHidden", "output", "each", "comments"]),
    );
  command(
    "extend <results> <student> <time>",
    "move one student's due date, by a length or to a time",
    [
      "grade extend results ann 2d -a wordle",
      'grade extend results ann "2026-03-05 23:59" -a wordle',
    ],
    () => import("../commands/staff/extend.js"),
  )
    .addOption(assignmentOption("the assignment"))
    .option("--new", "for a student who has no result yet");
  command(
    "term <results>",
    "show students by assignments, or fill every column of a Canvas sheet",
    ["grade term results", "grade term results -f canvas --gradebook downloaded.csv -o upload.csv"],
    () => import("../commands/staff/term.js"),
  )
    .addOption(assignmentOption())
    .addOption(formatOption(["terminal", "csv", "html", "canvas"]))
    .option("-o, --output <file>", "write the report to a file")
    .option("--gradebook <csv>", "Canvas's sheet: to fill in, or else to say who is in the class")
    .option("--only-column", "for canvas: leave all other assignments' columns out of the sheet")
    .option("--automatic-only", "for canvas: do not wait for manual marks");
  command(
    "mark <results>",
    "mark the class by hand, in the browser",
    ["grade mark results --as ann"],
    () => import("../commands/staff/mark.js"),
  )
    .option("--as <marker>", "your name, which your marks are kept under; by default your login")
    .addOption(assignmentOption())
    .option("--port <n>", "the port to listen on, on this machine only", wholeNumber)
    .addOption(alsoOption());
  command(
    "merge <results> [others...]",
    "take other results folders into this one: results, marks and sheets",
    ["grade merge results from-raj from-uma", 'grade merge results "results/wordle/marks (1).csv"'],
    () => import("../commands/staff/merge.js"),
  );
  command(
    "similar <results>",
    "rank pairs of submissions by the code that they share",
    ["grade similar results", "grade similar results --also last-year -f json"],
    () => import("../commands/staff/similar.js"),
  )
    .addOption(assignmentOption())
    .addOption(alsoOption())
    .option("--top <n>", "how many pairs to list for each assignment", wholeNumber, 50)
    .addOption(formatOption(["terminal", "json"]))
    .option("-o, --output <file>", "write the report to a file");
}
