/** The command line's shape. Each command's code is loaded only when it is used. */
import { Command, InvalidArgumentError, Option } from "commander";
import { packageVersion } from "../support/installation.js";
import { languagesFor } from "./languages.js";

/** A command takes commander's arguments and gives an exit status. */
type Loaded = { run(...args: never[]): number | Promise<number> };

export function createProgram(setStatus: (status: number) => void): Command {
  const program = new Command("grade")
    .version(packageVersion())
    .enablePositionalOptions()
    .showHelpAfterError("Run grade --help for the commands and options.")
    .exitOverride();

  const define = (command: Command, description: string, examples: string[], load: () => Promise<Loaded>): Command =>
    command
      .description(description)
      .option("--course <dir>", "the course; by default the nearest one, else the built-in one")
      .addHelpText(
        "after",
        `\nExample${examples.length > 1 ? "s" : ""}:\n${examples.map((example) => `  ${example}`).join("\n")}`,
      )
      .action(async (...args) => setStatus(await (await load()).run(...(args as never[]))));
  const command = (usage: string, description: string, examples: string[], load: () => Promise<Loaded>): Command =>
    define(program.command(usage), description, examples, load);

  define(
    program.argument("[path...]", "a file or a student's folder; by default this folder"),
    "Grades programs for first programming courses.\nExit status: 0 for full automatic points, 1 if points were lost, 2 if it could not grade.",
    ["grade submissions/alice", "grade --only main --watch"],
    () => {
      // The slowest thing to start goes first, and starts while the rest loads.
      languagesFor(program.opts())[0]?.warmUp();
      return import("./commands/grade.js");
    },
  )
    .option("-a, --assignment <id>", "grade only this assignment")
    .option("--only <text>", "grade only the checks whose part or name holds this text")
    .option("--watch", "check again on each save")
    .addOption(
      new Option("-f, --format <name>", "the kind of report").choices(["terminal", "json"]).default("terminal"),
    )
    .option("-o, --output <file>", "write the report to a file")
    .option("-j, --jobs <n>", "how many submissions to grade at once", wholeNumber)
    .option("--isolate", "give every case a process of its own")
    .option("--show-hidden", "show what hidden cases found")
    .option("--verbose", "show every check, and every finding in full");

  program.commandsGroup("For students:");
  command("list", "list the course's assignments", ["grade list"], () => import("./commands/list.js"));
  command(
    "start <id> [dir]",
    "write an assignment's handout and starter files",
    ["grade start wordle"],
    () => import("./commands/start.js"),
  );
  command(
    "play [path-or-id] [args...]",
    "run your own program, or an assignment's reference solution",
    ["grade play .", "grade play wordle", "grade play game.ts -- --easy"],
    () => import("./commands/play.js"),
  )
    .option("-a, --assignment <id>", "which assignment, where the folder holds several")
    .option("--reference", "play the reference solution, even where a path has the same name")
    .option("--file <name>", "which of the assignment's files to run; by default the first");
  command(
    "replay <path> <case>",
    "show one case's whole dialogue beside the expected one",
    ['grade replay . "wins on turn 3"'],
    () => import("./commands/replay.js"),
  )
    .option("-a, --assignment <id>", "which assignment, where several have such a case")
    .option("--show-hidden", "allow a hidden case");
  return program;
}

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(text);
}
