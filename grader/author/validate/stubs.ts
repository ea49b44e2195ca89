import { posix } from "node:path";
import type { Assignment, Helper } from "../../model/course/assignment.js";
import type { CourseProblem } from "../../model/errors.js";
import type { Language } from "../../model/language.js";
import { suggest } from "../../support/words.js";

/**
 * Each language that the assignment has helpers of its own for must have every stubbed function.
 */
export async function unknownStubs(
  { cases, helpers }: Assignment,
  languages: Language[],
): Promise<CourseProblem[]> {
  const stubs = cases.flatMap(({ stubs: own, definedAt }) =>
    Object.keys(own)
      .filter((name) => !name.includes("."))
      .map((name) => ({ name, at: definedAt })),
  );
  const hasOwn = (id: string): boolean => helpers[id]?.some(({ fallback }) => !fallback) ?? false;
  const withHelpers = Object.keys(helpers).some(hasOwn)
    ? languages.filter(({ id }) => hasOwn(id))
    : languages.slice(0, 1);
  const problems: CourseProblem[] = [];
  for (const language of stubs.length > 0 ? withHelpers : []) {
    const known = await providedFunctions(helpers[language.id] ?? [], language);
    for (const { name, at } of stubs) {
      if (language.dialect.spellings(name).some((spelt) => known.includes(spelt))) continue;
      problems.push({
        at,
        message: `No provided ${language.id} helper has a function "${name}". ${suggest(name, known)}`,
      });
    }
  }
  return problems;
}

async function providedFunctions(helpers: Helper[], language: Language): Promise<string[]> {
  const files = helpers.map((helper) => ({ ...helper, provided: true }));
  const sources = files.filter(({ path }) => language.extensions.includes(posix.extname(path)));
  const entries = Object.fromEntries(sources.map(({ path }) => [path, path]));
  const { partialOutline } = await language.inspect(
    { files, entries },
    { typeCheck: false, replaceable: [] },
  );
  return partialOutline.functions.filter(({ topLevel }) => topLevel).map(({ name }) => name);
}
