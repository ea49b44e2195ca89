import { parse } from "yaml";
import * as z from "zod";
import { messageOf, UserError } from "../../model/errors.js";
import type { LmsIdentity } from "../../model/submission.js";

export const EXPORT_METADATA = "submission_metadata.yml";

const submitter = z.object({
  ":name": z.string().optional(),
  ":sid": z.string().nullish(),
  ":email": z.string().nullish(),
});
const exportMetadata = z.record(
  z.string(),
  z.object({ ":submitters": z.array(submitter), ":created_at": z.string().optional() }),
);

const dated = z.object({ due_date: z.string().nullish() }).nullish();
const runMetadata = z.object({
  created_at: z.string(),
  assignment: dated,
  users: z
    .array(z.object({ name: z.string().nullish(), sid: z.string().nullish(), assignment: dated }))
    .default([]),
});

/** Who handed in each folder of an export, by the folder's number. A group's work has several. */
export function readExportMetadata(text: string, location: string): Map<string, LmsIdentity[]> {
  // Everything is read as text, since a student number may start with 0.
  const data = checked(exportMetadata, location, () =>
    parse(text.replace(/^(\.\.\.|---)[ \t]*$/gm, ""), { schema: "failsafe", logLevel: "error" }),
  );
  return new Map(
    Object.entries(data).map(([folder, entry]) => {
      const number = folder.replace(/^submission_/, "");
      const people = entry[":submitters"].map(
        (person): LmsIdentity => ({
          system: "gradescope",
          id: person[":sid"] || person[":email"] || number,
          name: person[":name"] ?? "submission",
          email: person[":email"] || undefined,
          submittedAt: readTime(entry[":created_at"], location),
        }),
      );
      return [number, people];
    }),
  );
}

/**
 * The `submission_metadata.json` that an autograder is given. A student's own due date, with any
 * extension, wins. A group has one submission, so it has the latest of its members' dates.
 */
export function readRunMetadata(text: string, location: string): LmsIdentity {
  const run = checked(runMetadata, location, () => JSON.parse(text));
  const { assignment, users } = run;
  const [user] = users.toSorted((a, b) => (`${a.name} ${a.sid}` < `${b.name} ${b.sid}` ? -1 : 1));
  const dues = (user ? users : [{ assignment }]).flatMap(
    (each) => readTime(each.assignment?.due_date ?? assignment?.due_date, location) ?? [],
  );
  return {
    system: "gradescope",
    id: user?.sid ?? "",
    name: user?.name ?? "submission",
    submittedAt: readTime(run.created_at, location),
    due: dues.sort().at(-1),
  };
}

function checked<Data>(schema: z.ZodType<Data>, location: string, read: () => unknown): Data {
  try {
    return schema.parse(read());
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    throw new UserError(
      `${location}: this is not Gradescope's metadata (${issue ? `${issue.path.join(" > ")}: ${issue.message}` : messageOf(error).split("\n")[0]}).`,
    );
  }
}

function readTime(written: string | null | undefined, location: string): string | undefined {
  if (!written) return undefined;
  const time = new Date(written.trim().replace(/^(\S+) (\d\S+?) ?(Z|[+-]\d\d:?\d\d)$/, "$1T$2$3"));
  if (Number.isNaN(time.getTime())) throw new UserError(`${location}: "${written}" is not a time.`);
  return time.toISOString();
}
