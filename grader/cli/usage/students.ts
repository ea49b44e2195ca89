import type { DefineCommand } from "./options.js";

export function defineForStudents(command: DefineCommand): void {
  command("list", () => import("../commands/students/list.js"))
    .description("list the course's assignments")
    .examples("grade list")
    .unreleasedOption();
  command("start <id> [dir]", () => import("../commands/students/start.js"))
    .description("write an assignment's handout and starter files")
    .examples("grade start wordle")
    .unreleasedOption()
    .option("--language <name>", "typescript (the default) or python, where it comes in both");
  command("play [path-or-id] [args...]", () => import("../commands/students/play.js"))
    .description("run your own program, or an assignment's reference solution")
    .examples("grade play .", "grade play wordle", "grade play game.ts -- --easy")
    .assignmentOption("which assignment, where the folder holds several")
    .referenceOption()
    .option("--reference", "play the reference solution, even where a path has the same name")
    .option("--file <name>", "which of the assignment's files to run; by default the first");
  command("replay <path> <case>", () => import("../commands/students/replay.js"))
    .description("show one case's whole dialogue beside the expected one")
    .examples('grade replay . "wins on turn 3"')
    .assignmentOption("which assignment, where several have such a case")
    .sandboxOption()
    .option("--show-hidden", "allow a hidden case");
  command("trace <path> <case>", () => import("../commands/students/trace.js"))
    .description("show the lines that one case runs, and the variables that they change")
    .examples('grade trace . "wins on turn 3"')
    .option("--verbose", "open the folded rounds of loops")
    .assignmentOption("which assignment, where several have such a case")
    .sandboxOption()
    .option("--show-hidden", "allow a hidden case");

  command("doctor", () => import("../commands/students/doctor.js"))
    .description("check that this machine has what grading needs, and say how to mend it")
    .examples("grade doctor");
}
