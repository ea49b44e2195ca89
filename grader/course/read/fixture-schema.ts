/** The shape of a fixture. The JSON Schema for editors is made from it. */

import * as z from "zod";
import { FRAMEWORKS } from "../../model/course/suite.js";
import {
  functionName,
  hint,
  id,
  ignore,
  name,
  perLanguage,
  points,
  stem,
} from "./field-schemas.js";

const value = z.unknown();
const values = z.union([z.array(value), z.record(z.string(), value)]);
/** As data, `!contains` and `!oneOf` may be lists. */
const text = z.union([z.string(), z.array(value)]);
const describe = name.optional().describe("What a student reads in place of a !regex");

const turn = z.strictObject({
  out: text.optional().describe("What is printed: text, !contains, !oneOf, !regex, !any or !file"),
  in: z.union([z.string(), z.number()]).optional().describe("A line to type, or a !file of them"),
  eof: z.literal(true).optional().describe("The input ends, as at Ctrl-D"),
  stop: z.literal(true).optional().describe("The program must be waiting for input, and is ended"),
  describe,
});

export const stepSchema = z.strictObject({
  run: perLanguage(name)
    .optional()
    .describe("Code in the student's language. Its last expression is its result"),
  call: functionName.optional().describe("A function to call, instead of running the program"),
  args: values.optional(),
  stdin: z.string().optional().describe("All of the input at once, as from a file"),
  transcript: z
    .union([z.string(), z.array(turn), z.array(z.union([z.string(), z.number(), z.array(value)]))])
    .optional()
    .describe("What the terminal shows; <<text>> is typed"),
  returns: value.optional(),
  within: points.optional().describe("How far a number may be off"),
  throws: perLanguage(functionName)
    .optional()
    .describe("The class of the error, or any, or assertion"),
  message: text.optional().describe("The text of the error"),
  after: z
    .union([...values.options, z.string()])
    .optional()
    .describe("Arguments as they are after the call"),
  exit: z
    .union([z.int().min(0).max(255), z.enum(["nonzero", "any"])])
    .optional()
    .describe("The exit status"),
  writes: z.record(z.string(), text).optional().describe("Files as the program must leave them"),
  describe,
});

const testSettings = z.strictObject({
  weight: points.optional(),
  hint: hint.optional(),
  hidden: z.boolean().optional(),
});

const fixtureCase = z.strictObject({
  name: name.optional(),
  file: stem.optional(),
  ...stepSchema.shape,
  steps: z.array(stepSchema).min(1).optional().describe("Several steps in one process"),
  argv: z.array(z.string()).optional(),
  import: z.boolean().optional().describe("Only import the file"),
  given: z.record(z.string(), z.string()).optional().describe("Files in the working folder"),
  stubs: z
    .record(z.string(), z.array(value).min(1))
    .optional()
    .describe("Successive results of provided helpers, or of a library's functions"),
  seed: z.int().optional().describe("Seeds random or Math.random as the case starts"),
  replace: z.record(z.string(), z.string()).optional(),
  ignore: ignore.optional(),
  slips: z.boolean().optional(),
  wildcards: z.boolean().optional(),
  ...testSettings.shape,
  withheld: z.boolean().optional().describe("Left out of a students' package"),
});

export const fixtureSchema = z.strictObject({
  part: id.optional().describe("By default the file's own name"),
  ...fixtureCase.shape,
  cases: z.array(fixtureCase).nullable().optional(),
  pairs: name.optional().describe("A folder of 1.in and 1.out, 2.in and 2.out, and so on"),
  suite: name.optional().describe("A file of tests, beside this one"),
  framework: z.enum(FRAMEWORKS).optional().describe("Of the suite, where its text leaves doubt"),
  unskip: z.boolean().optional().describe("Also run the tests that are marked to be skipped"),
  tests: z
    .record(z.string(), testSettings)
    .optional()
    .describe("By the name of a test, a group of tests or a pair"),
  except: z.array(name).optional().describe("Tests of the suite to leave out"),
  listed: z
    .array(
      z.strictObject({
        name,
        weight: points,
        hint: hint.optional(),
        withheld: z.boolean().optional(),
      }),
    )
    .optional()
    .describe("In a students' package: the suite's tests"),
});

export type FixtureData = z.infer<typeof fixtureSchema>;
export type Turn = z.infer<typeof turn>;
export type CaseData = z.infer<typeof fixtureCase>;
