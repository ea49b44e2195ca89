import { type DefineCommand, wholeNumber } from "./options.js";

export function defineForStaff(command: DefineCommand): void {
  command("report <results>", () => import("../commands/staff/report.js"))
    .reportOptions()
    .description("report on stored results, without grading again")
    .examples("grade report results -f csv")
    .assignmentOption()
    .exclusiveOption("--each <dir>", "write a page for each student, to hand back", [
      "showHidden",
      "output",
    ])
    .exclusiveOption(
      "--feedback <zip>",
      "write those pages as one upload: for Canvas, or with --gradebook for Moodle",
      ["showHidden", "output", "each", "comments"],
    );
  command("extend <results> <student> <time>", () => import("../commands/staff/extend.js"))
    .description("move one student's due date, by a length or to a time")
    .examples(
      "grade extend results ann 2d -a wordle",
      'grade extend results ann "2026-03-05 23:59" -a wordle',
    )
    .assignmentOption("the assignment")
    .option("--new", "for a student who has no result yet");
  command("term <results>", () => import("../commands/staff/term.js"))
    .description("show students by assignments, or fill every column of a Canvas sheet")
    .examples(
      "grade term results",
      "grade term results -f canvas --gradebook downloaded.csv -o upload.csv",
    )
    .assignmentOption()
    .formatOption(["terminal", "csv", "html", "canvas"])
    .outputOption()
    .option("--gradebook <csv>", "Canvas's sheet: to fill in, or else to say who is in the class")
    .option("--only-column", "for canvas: leave all other assignments' columns out of the sheet")
    .option("--automatic-only", "for canvas: do not wait for manual marks");
  command("mark <results>", () => import("../commands/staff/mark.js"))
    .description("mark the class by hand, in the browser")
    .examples("grade mark results --as ann")
    .option("--as <marker>", "your name, which your marks are kept under; by default your login")
    .assignmentOption()
    .option("--port <n>", "the port to listen on, on this machine only", wholeNumber)
    .alsoOption();
  command("merge <results> [others...]", () => import("../commands/staff/merge.js"))
    .description("take other results folders into this one: results, marks and sheets")
    .examples(
      "grade merge results from-raj from-uma",
      'grade merge results "results/wordle/marks (1).csv"',
    );
  command("similar <results>", () => import("../commands/staff/similar.js"))
    .description("rank pairs of submissions by the code that they share")
    .examples("grade similar results", "grade similar results --also last-year -f json")
    .assignmentOption()
    .alsoOption()
    .option(
      "--top <n>",
      "how many pairs to list for each assignment (default: 50, and all that are identical)",
      wholeNumber,
    )
    .formatOption(["terminal", "json"])
    .outputOption();
}
