/** The fields that `assignment.yaml` and fixtures share. */

import * as z from "zod";
import { IGNORABLES } from "../../model/running/dialogue.js";
import { attempt } from "../../support/attempt.js";

export const id = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]*$/, "use lower-case letters, digits, - and _");
export const name = z.string().min(1, "must not be empty");
export const stem = name.regex(
  /^([^./\\]+\/)*[^./\\]+(\.(test|spec))?$/,
  "write the file's name with no extension, as in utils or ex05/utils",
);
export const functionName = z
  .string()
  .regex(
    /^([\p{L}_$][\p{L}\p{N}_$]*\.)?[\p{L}_$][\p{L}\p{N}_$]*$/u,
    "write just the function's name, or Class.method",
  );
export const points = z.number().min(0);
export const perLanguage = (text: z.ZodString) =>
  z.union([
    text,
    z.strictObject({
      python: text.optional(),
      typescript: text.optional(),
      javascript: text.optional(),
    }),
  ]);
export const pattern = z.string().refine(isPattern, "this is not a valid regular expression");
export const hint = z
  .union([z.string(), z.record(z.string(), z.string())])
  .describe("Advice for a failure, or a map from finding codes to advice");

export const ignore = z.array(z.enum(IGNORABLES)).describe("Differences in output to overlook");

export function isPattern(source: string): boolean {
  return attempt(() => new RegExp(source)) !== undefined;
}
