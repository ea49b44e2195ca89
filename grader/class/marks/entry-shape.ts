/** An entry as a journal holds it, and as the marking page sends it. */

import * as z from "zod";
import type { Entry } from "../../model/results/marking.js";

const name = z.string().min(1);
const texts = z.array(z.string());
const line = z.int().min(1);
const item = z.object({ id: name, text: z.string(), points: z.number() });
const mark = z.object({
  start: z.number(),
  typed: z.boolean().optional(),
  items: z.array(item),
  outOf: z.number(),
  work: z.string(),
});
const anchor = z.object({
  file: name,
  line,
  endLine: line,
  quote: texts.min(1),
  above: texts,
  below: texts,
  within: z.string().optional(),
  hasTwin: z.boolean().optional(),
});
const stamp = { by: name, at: z.string(), id: name, after: texts };

export const entryShape: z.ZodType<Entry> = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("item"),
    part: name,
    item,
    removed: z.literal(true).optional(),
    ...stamp,
  }),
  z.object({
    kind: z.literal("direction"),
    part: name,
    direction: z.enum(["up", "down"]),
    ...stamp,
  }),
  z.object({ kind: z.literal("mark"), student: name, part: name, mark: mark.optional(), ...stamp }),
  z.object({
    kind: z.literal("comment"),
    student: name,
    text: z.string(),
    anchor: anchor.optional(),
    comment: name,
    ...stamp,
  }),
  z.object({ kind: z.literal("share"), markers: texts, students: texts, ...stamp }),
  z.object({ kind: z.literal("undo"), of: name, ...stamp }),
]);
