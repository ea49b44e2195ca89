import { Argument, Option } from "commander";
import { collect, type DefineCommand, wholeNumber } from "./options.js";

export function defineForAuthors(command: DefineCommand): void {
  command("new <id>", () => import("../commands/authors/new.js"))
    .description("make a small assignment that works, in a new or existing course")
    .examples("grade new guess")
    .option("--language <name>", "of the reference: typescript (the default) or python");
  const savingCases: DefineCommand = (usage, load) =>
    command(usage, load)
      .option("--name <text>", "the name of the case")
      .option("--part <id>", "the part that it belongs to")
      .option("--file <name>", "which of the assignment's files to run")
      .repeatedOption("--stub <function=values>", "what a helper or a library returns")
      .repeatedOption("--given <file>", "a file for the working folder")
      .referenceOption()
      .sandboxOption()
      .option("--hint <text>", "advice for students who fail it")
      .option("--hidden", "make it a hidden case");
  savingCases("record <id> [args...]", () => import("../commands/authors/record.js"))
    .description("play the reference solution, and save the game as a case")
    .examples(
      'grade record guess --name "too low, then right"',
      "grade record guess --call compare 3 7",
      'grade record jar --run "jar = Jar(3)" --run "jar.size"',
      "grade record guess --update",
    )
    .option(
      "--call <function>",
      "record a call of this function, with the arguments as YAML values",
    )
    .addOption(
      new Option("--run <code>", "record this code; repeat it for several steps")
        .argParser(collect)
        .conflicts("call"),
    )
    .option("--update", "fill in or refresh the expected values of the cases that exist")
    .option("-y, --yes", "with --update: write without asking")
    .option("--dry-run", "with --update: only show the change");
  savingCases("import <id> <file>", () => import("../commands/authors/import.js"))
    .description("turn a file of tests, or runs and sessions pasted from a handout, into cases")
    .examples(
      "grade import jar test_jar.py",
      "grade import wordle runs.txt",
      "grade import hangman runs.txt --stub getRandomWord=soccer,mint",
    )
    .option("--unskip", "of a file of tests, also take those that are marked to be skipped")
    .choiceOption("--keep <side>", "where the two disagree, save this one's text", [
      "handout",
      "reference",
    ]);
  command("validate [id]", () => import("../commands/authors/validate.js"))
    .description("report every problem with an assignment, or with all of them")
    .examples("grade validate guess")
    .option("--write-schemas", "first write the JSON Schemas for editors to specs/_schemas");
  command("audit <id>", () => import("../commands/authors/audit.js"))
    .description("list the wrong variants of the reference that the fixtures let pass")
    .examples("grade audit guess", "grade audit guess --fill")
    .option("--fill", "search for cases that catch them, and write those as fixtures")
    .referenceOption()
    .option("--seed <n>", "for the search", wholeNumber, 1);
  command("bundle", () => import("../commands/authors/bundle.js"))
    .description("package the course")
    .examples(
      "grade bundle page -o cs1.html",
      "grade bundle students -o cs1.tgz",
      "grade bundle gradescope -a wordle",
    )
    .addArgument(
      new Argument(
        "<for>",
        "page: one HTML file in which students check their work; students: the same checks as an npm package; gradescope: an autograder.zip; classroom50: an autograder's folder",
      ).choices(["page", "students", "gradescope", "classroom50"]),
    )
    .unreleasedOption()
    .assignmentOption()
    .option("--language <name>", "for a page: only this language")
    .option("-o, --output <file>", "where to write it");
}
