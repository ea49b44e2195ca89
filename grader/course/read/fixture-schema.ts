/** The shape of a fixture. The JSON Schema for editors is made from it. */

import * as z from "zod";
import { functionName, hint, id, name, perLanguage, points, stem } from "./field-schemas.js";

const value = z.unknown();

const caseDefaults = {
  call: functionName.optional().describe("A function to call, instead of running the program"),
  file: stem.optional(),
  weight: points.optional(),
  hint: hint.optional(),
  hidden: z.boolean().optional(),
  slips: z.boolean().optional(),
  wildcards: z.boolean().optional(),
  within: points.optional().describe("How far a number may be off"),
};

const values = z.union([z.array(value), z.record(z.string(), value)]);
const turn = z.strictObject({
  out: z.string().optional(),
  in: z.string().optional(),
  eof: z.literal(true).optional(),
});
const files = z.record(z.string(), z.string());

const step = z.strictObject({
  run: perLanguage(name)
    .optional()
    .describe("Code in the student's language. Its last expression is its result"),
  call: caseDefaults.call,
  args: values.optional(),
  transcript: z
    .union([z.string(), z.array(turn)])
    .optional()
    .describe("What the terminal shows; <<text>> is typed"),
  returns: value.optional(),
  within: caseDefaults.within,
  throws: perLanguage(functionName)
    .optional()
    .describe("The class of the error, or any, or assertion"),
  message: z.string().optional().describe("The text of the error"),
  after: z
    .union([...values.options, z.string()])
    .optional()
    .describe("Arguments as they are after the call"),
  exit: z
    .union([z.int().min(0).max(255), z.literal("nonzero")])
    .optional()
    .describe("The exit status"),
  writes: files.optional().describe("Files as the program must leave them"),
});

const fixtureCase = z.strictObject({
  name: name.optional(),
  ...step.shape,
  steps: z.array(step).min(1).optional().describe("Several steps in one process"),
  argv: z.array(z.string()).optional(),
  import: z.boolean().optional().describe("Only import the file"),
  given: files.optional().describe("Files in the working folder"),
  stubs: z
    .record(z.string(), z.array(value).min(1))
    .optional()
    .describe("Successive results of provided helpers, or of a library's functions"),
  replace: z.record(z.string(), z.string()).optional(),
  withheld: z.boolean().optional().describe("Left out of a students' package"),
  ...caseDefaults,
});

export const fixtureSchema = z.strictObject({
  part: id.optional().describe("By default the file's own name"),
  ...caseDefaults,
  cases: z.array(fixtureCase).nullable(),
});

export type FixtureData = z.infer<typeof fixtureSchema>;
export type Turn = z.infer<typeof turn>;
export type CaseData = z.infer<typeof fixtureCase>;
