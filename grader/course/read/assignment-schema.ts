/** The shape of `assignment.yaml`. The JSON Schema for editors is made from it. */

import * as z from "zod";
import { isTimeZone } from "../../support/time/times.js";
import {
  functionName,
  hint,
  id,
  ignore,
  name,
  pattern,
  perLanguage,
  points,
  stem,
} from "./field-schemas.js";

const positive = z.number().positive();
const typeName = perLanguage(name);

const anyCheck = {
  name: name.optional(),
  weight: points.optional(),
  hint: hint.optional(),
  file: stem.optional(),
};

const sourceCheck = z.discriminatedUnion("rule", [
  z.strictObject({
    rule: z.literal("signature"),
    function: functionName,
    params: z.array(typeName).default([]),
    returns: typeName,
    ...anyCheck,
  }),
  z.strictObject({
    rule: z.literal("must-call"),
    function: functionName.optional(),
    calls: z.array(name).min(1),
    ...anyCheck,
  }),
  z.strictObject({
    rule: z.literal("must-use"),
    construct: name.describe("Anything that can be banned"),
    function: functionName.optional(),
    ...anyCheck,
  }),
  z.strictObject({
    rule: z.literal("tests"),
    ...anyCheck,
    file: stem.describe("The student's file of tests"),
    of: stem.describe("The file that they test"),
    against: z
      .enum(["reference", "own"])
      .default("reference")
      .describe("Whose code they are run on"),
    mustCall: z.boolean().default(true).describe("Whether tests on their own code must call it"),
    atLeast: z.int().min(1).default(1).describe("How many tests there must be"),
    withheld: z.boolean().optional().describe("Left out of a students' package"),
  }),
  z.strictObject({
    rule: z.literal("must-import"),
    module: z
      .union([name, z.array(name).min(1)])
      .optional()
      .describe("With a list, any one will do"),
    modules: z.array(name).min(1).optional().describe("Any one of these will do"),
    ...anyCheck,
  }),
  z.strictObject({
    rule: z.literal("only-imports"),
    modules: z.array(name).describe("The libraries that may be imported"),
    ...anyCheck,
  }),
  z.strictObject({ rule: z.literal("recursion"), function: functionName, ...anyCheck }),
  z.strictObject({
    rule: z.literal("author"),
    pattern: pattern.default(".+"),
    describe: name.default("your student number"),
    ...anyCheck,
  }),
  z.strictObject({
    rule: z.literal("comments"),
    docstrings: z.boolean().default(false),
    ...anyCheck,
  }),
  z.strictObject({
    rule: z.enum(["types", "no-any", "no-var", "strict-equality", "no-unused"]),
    ...anyCheck,
  }),
]);

const rubricItem = z.strictObject({
  id: id.optional().describe("Lets the text be reworded after marking has begun"),
  text: name,
  points: z.number().describe("Below 0 to take points off"),
});

const part = z.strictObject({
  id,
  title: name.optional(),
  points,
  manual: z.boolean().optional().describe("Marked by a person"),
  items: z.array(rubricItem).optional().describe("For a manual part: what markers can apply"),
  extraCredit: z.boolean().optional(),
  checks: z.array(sourceCheck).default([]).describe("Checks on the source"),
});

const limits = z.strictObject({
  cpuSeconds: positive.default(2),
  wallSeconds: positive.default(10),
  loopRounds: z.int().min(1000).optional(),
  memoryMb: z.int().min(128).default(512),
  outputKb: positive.default(1024),
  diskMb: positive.default(64),
  processes: z.int().min(1).default(16),
  submissionMb: positive.default(20),
  submissionFiles: z.int().min(1).max(10_000).default(1000),
});

const late = z.strictObject({
  percent: z.number().min(0).max(100),
  perDay: z.boolean().default(false),
  maxPercent: z.number().min(0).max(100).default(100),
  due: z.string().optional().describe("A time such as 2026-03-01 23:59 -05:00"),
});

const untested = z.strictObject({
  prompt: pattern.optional(),
  typed: pattern.optional(),
  repeated: z.boolean().optional(),
});

const packageName = z
  .string()
  .regex(/^(@\w[\w.-]*\/)?\w[\w.-]*$/, "write just the package's name, with no version");

export const assignmentSchema = z.strictObject({
  version: z.literal(1, "this grader reads version 1"),
  title: name,
  files: z
    .array(z.union([stem, z.strictObject({ name: stem, also: z.array(stem).default([]) })]))
    .min(1)
    .describe("The files to hand in, without extensions"),
  parts: z.array(part).min(1),
  banned: z
    .record(z.string(), points)
    .default({})
    .describe("Each ban, and the points that it takes off"),
  maxDeduction: points.optional(),
  slipCredit: z
    .number()
    .min(0)
    .max(1)
    .default(0)
    .describe("The share of its points that a case with slips earns"),
  ignore: ignore.default([]),
  help: z
    .enum(["symptom", "line", "fix"])
    .default("line")
    .describe("How much a student is told of a faulty line"),
  limits: limits.prefault({}),
  timeZone: z
    .string()
    .refine(isTimeZone, "write a zone's name, such as America/New_York")
    .optional()
    .describe("For times that have no offset"),
  python: z
    .union([z.string(), z.number()])
    .optional()
    .describe('The oldest version that may grade it, such as "3.12"'),
  packages: z
    .strictObject({ npm: z.array(packageName).optional(), python: z.array(packageName).optional() })
    .optional()
    .describe("What programs may import besides the language's own library"),
  release: z
    .string()
    .optional()
    .describe("When students may first see it, such as 2026-02-20 09:00"),
  late: late.optional().describe("A penalty for late work"),
  untested: z
    .array(untested)
    .default([])
    .describe("What the handout promises not to test, for grade audit"),
});

/** Any key of an assignment may stand here, as the default for all of them. */
export const courseSchema = assignmentSchema
  .extend({ late: late.partial().describe("A penalty for late work") })
  .partial();

export type AssignmentData = z.infer<typeof assignmentSchema>;
