import type { Define } from "./define.js";
import { assignmentOption, referenceOption, sandboxOption, unreleasedOption } from "./options.js";

export function defineForStudents(command: Define): void {
  command(
    "list",
    "list the course's assignments",
    ["grade list"],
    () => import("../commands/students/list.js"),
  ).addOption(unreleasedOption());
  command(
    "start <id> [dir]",
    "write an assignment's handout and starter files",
    ["grade start wordle"],
    () => import("../commands/students/start.js"),
  )
    .addOption(unreleasedOption())
    .option("--language <name>", "typescript (the default) or python");
  command(
    "play [path-or-id] [args...]",
    "run your own program, or an assignment's reference solution",
    ["grade play .", "grade play wordle", "grade play game.ts -- --easy"],
    () => import("../commands/students/play.js"),
  )
    .addOption(assignmentOption("which assignment, where the folder holds several"))
    .addOption(referenceOption())
    .option("--reference", "play the reference solution, even where a path has the same name")
    .option("--file <name>", "which of the assignment's files to run; by default the first");
  command(
    "replay <path> <case>",
    "show one case's whole dialogue beside the expected one",
    ['grade replay . "wins on turn 3"'],
    () => import("../commands/students/replay.js"),
  )
    .addOption(assignmentOption("which assignment, where several have such a case"))
    .addOption(sandboxOption())
    .option("--show-hidden", "allow a hidden case");
  command(
    "trace <path> <case>",
    "show the lines that one case runs, and the variables that they change",
    ['grade trace . "wins on turn 3"'],
    () => import("../commands/trace.js"),
  )
    .addOption(assignmentOption("which assignment, where several have such a case"))
    .addOption(sandboxOption())
    .option("--show-hidden", "allow a hidden case");

  command(
    "doctor",
    "check that this machine has what grading needs, and say how to mend it",
    ["grade doctor"],
    () => import("../commands/students/doctor.js"),
  );
}
