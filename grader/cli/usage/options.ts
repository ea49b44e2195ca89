/** What the definitions of several commands share. */

import { Command, InvalidArgumentError, Option } from "commander";
import { FORMATS } from "../formats.js";

/** A command's code takes commander's arguments and gives an exit status. */
export type LoadCommand = () => Promise<{ run(...args: never[]): number | Promise<number> }>;

export type DefineCommand = (usage: string, load: LoadCommand) => GradeCommand;

export class GradeCommand extends Command {
  override createCommand(name?: string): GradeCommand {
    return new GradeCommand(name);
  }

  examples(...lines: string[]): this {
    const heading = lines.length > 1 ? "Examples:" : "Example:";
    return this.addHelpText("after", `\n${[heading, ...lines].join("\n  ")}`);
  }
}

export function addReportOptions(command: GradeCommand): GradeCommand {
  return command
    .addOption(formatOption(FORMATS))
    .option("-o, --output <file>", "write the report to a file")
    .option("--gradebook <csv>", "for canvas and moodle: the downloaded sheet to fill in")
    .option("--column <header>", "the sheet's column for the grade, where that is not clear")
    .option("--only-column", "for canvas: leave the other assignments' columns out of the sheet")
    .option(
      "--automatic-only",
      "put the automatic points in the sheet, without waiting for manual marks",
    )
    .option("--comments", "for moodle: also fill in the feedback comments")
    .option("--show-hidden", "show what hidden cases found")
    .option("--verbose", "show every check, and every finding in full");
}

export function assignmentOption(description = "only this assignment"): Option {
  return new Option("-a, --assignment <id>", `${description}; may be repeated`).argParser(collect);
}

export function formatOption(formats: readonly string[]): Option {
  return new Option("-f, --format <name>", "the kind of report")
    .choices(formats)
    .default("terminal");
}

export function unreleasedOption(): Option {
  return new Option("--unreleased", "for instructors: also assignments that are not released yet");
}

export function alsoOption(): Option {
  const description = "an earlier term's results to compare with; may be repeated";
  return new Option("--also <results>", description).argParser(collect);
}

export function referenceOption(): Option {
  return new Option("--language <name>", "which reference to use, where there are several");
}

export function sandboxOption(): Option {
  return new Option(
    "--sandbox <mode>",
    "auto: where it works; on: refuse to run without it",
  ).choices(["auto", "on", "off"]);
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text))
    throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(text);
}

export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function addGradingOptions(command: GradeCommand): GradeCommand {
  return command
    .addOption(assignmentOption("grade only this assignment"))
    .addOption(
      new Option(
        "--as-of <when>",
        "for git repositories: grade the last commit at due, now, or a time",
      ).conflicts(["watch", "gradescopeMetadata"]),
    )
    .option("--only <text>", "grade only the checks whose part or name holds this text")
    .option("--quick", "skip the search for the faulty line; the points are the same")
    .option("--watch", "check again on each save")
    .addOption(
      new Option(
        "--results <dir>",
        "store each result here, and reuse those that still hold",
      ).conflicts(["only", "watch"]),
    )
    .option("-j, --jobs <n>", "how many submissions to grade at once", wholeNumber)
    .option("--isolate", "give every case a process of its own")
    .addOption(sandboxOption())
    .addOption(new Option("--student", "read the folder as one student's").conflicts("class"))
    .option("--class", "read the folder as a class, with a folder for each student")
    .option("--run-as <user>", "as root: run programs as this user")
    .option(
      "--gradescope-metadata <json>",
      "take the time and the due date from Gradescope's file",
    );
}
