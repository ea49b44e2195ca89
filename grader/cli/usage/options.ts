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

  repeatedOption(flags: string, description: string): this {
    return this.option(flags, `${description}; may be repeated`, collect);
  }

  choiceOption(flags: string, description: string, choices: string[]): this {
    return this.addOption(new Option(flags, description).choices(choices));
  }

  exclusiveOption(flags: string, description: string, conflicts: string[]): this {
    return this.addOption(new Option(flags, description).conflicts(conflicts));
  }

  assignmentOption(description = "only this assignment"): this {
    return this.repeatedOption("-a, --assignment <id>", description);
  }

  formatOption(formats: readonly string[]): this {
    const option = new Option("-f, --format <name>", "the kind of report");
    return this.addOption(option.choices(formats).default("terminal"));
  }

  outputOption(): this {
    return this.option("-o, --output <file>", "write the report to a file");
  }

  unreleasedOption(): this {
    return this.option(
      "--unreleased",
      "for instructors: also assignments that are not released yet",
    );
  }

  alsoOption(): this {
    return this.repeatedOption("--also <results>", "an earlier term's results to compare with");
  }

  referenceOption(): this {
    return this.option("--language <name>", "which reference to use, where there are several");
  }

  sandboxOption(): this {
    const description = "auto: where it works; on: refuse to run without it";
    return this.choiceOption("--sandbox <mode>", description, ["auto", "on", "off"]);
  }

  reportOptions(): this {
    return this.formatOption(FORMATS)
      .outputOption()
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
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text))
    throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(text);
}

export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
