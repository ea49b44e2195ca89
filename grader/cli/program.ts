/** The command line's shape. Each command's code is loaded only when it is used. */

import { existsSync } from "node:fs";
import { UserError } from "../model/errors.js";
import { packageVersion } from "../support/system/installation.js";
import { nearest } from "../support/words.js";
import { defineForAuthors } from "./usage/authors.js";
import {
  type DefineCommand,
  GradeCommand,
  type LoadCommand,
  wholeNumber,
} from "./usage/options.js";
import { defineForStaff } from "./usage/staff.js";
import { defineForStudents } from "./usage/students.js";

const NEEDS_WSL =
  "grade needs a Unix terminal. On Windows, run it inside WSL: https://learn.microsoft.com/windows/wsl/install";

/** What other tools call our commands. */
const OTHER_NAMES: Record<string, string> = {
  init: "new",
  create: "new",
  run: "play",
  ls: "list",
  check: ".",
  test: ".",
  help: "--help",
};

export function createProgram(setStatus: (status: number) => void): GradeCommand {
  const program = new GradeCommand("grade")
    .version(packageVersion())
    .enablePositionalOptions()
    // Without the usual "[options]", the list of commands leaves room for their descriptions.
    .configureHelp({
      subcommandTerm: (command) =>
        `${command.name()} ${command.usage().replace("[options] ", "").replace("[options]", "")}`,
    })
    .showHelpAfterError("Run grade --help for the commands and options.")
    .exitOverride();

  const define = (command: GradeCommand, load: LoadCommand): GradeCommand =>
    command
      .option("--course <dir>", "the course; by default the nearest one, else the built-in one")
      .option("--python <path>", "the interpreter for work in Python; by default python3")
      .action(async () => {
        if (process.platform === "win32") throw new UserError(NEEDS_WSL);
        // An option may also stand before the command's name.
        const flags = { ...program.opts(), ...command.opts() };
        setStatus(await (await load()).run(...([...command.processedArgs, flags] as never[])));
      });
  const command: DefineCommand = (usage, load) => define(program.command(usage), load);

  define(program, async () => {
    checkNoCommandMeant(program);
    const { warmUpFor } = await import("./languages.js");
    warmUpFor(program.args.length > 0 ? program.args : ["."], program.opts());
    return import("./commands/grading/grade.js");
  })
    .argument(
      "[path...]",
      "a file, a student's folder, a class's, or an LMS's zip; by default this folder",
    )
    .description(
      "Grades programs for first programming courses.\nExit status: 0 for full automatic points, 1 if points were lost, 2 if it could not grade.",
    )
    .examples(
      "grade submissions/alice",
      "grade --only main --watch",
      "grade submissions --results results -f csv -o grades.csv",
    )
    .assignmentOption("grade only this assignment")
    .exclusiveOption(
      "--as-of <when>",
      "for git repositories: grade the last commit at due, now, or a time",
      ["watch", "gradescopeMetadata"],
    )
    .option("--only <text>", "grade only the checks whose part or name holds this text")
    .option("--quick", "skip the search for the faulty line; the points are the same")
    .option("--watch", "check again on each save")
    .exclusiveOption("--results <dir>", "store each result here, and reuse those that still hold", [
      "only",
      "watch",
    ])
    .option("-j, --jobs <n>", "how many submissions to grade at once", wholeNumber)
    .option("--isolate", "give every case a process of its own")
    .sandboxOption()
    .exclusiveOption("--student", "read the folder as one student's", ["class"])
    .option("--class", "read the folder as a class, with a folder for each student")
    .option("--run-as <user>", "as root: run programs as this user")
    .option("--gradescope-metadata <json>", "take the time and the due date from Gradescope's file")
    .reportOptions();

  program.commandsGroup("For students:");
  defineForStudents(command);
  program.commandsGroup("For writing assignments:");
  defineForAuthors(command);
  program.commandsGroup("For a graded class:");
  defineForStaff(command);
  return program;
}

/** A lone word that is no file is more likely a command that was misremembered. */
function checkNoCommandMeant(program: GradeCommand): void {
  const [word = ""] = program.args;
  if (!/^[a-z]+$/.test(word) || existsSync(word)) return;
  const meant =
    OTHER_NAMES[word] ??
    nearest(
      word,
      program.commands.map((command) => command.name()),
    );
  const remedy = meant ? `Did you mean "grade ${meant}"?` : "Run grade --help for the commands.";
  throw new UserError(`${word}: there is no such file or folder, and no such command. ${remedy}`);
}
