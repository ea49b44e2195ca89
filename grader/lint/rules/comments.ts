import { code, listOf } from "../../support/words.js";
import { type Offence, type Scope, within } from "../rule.js";

export function comments(scope: Scope): Offence[] {
  const { outline, language } = scope.work;
  const form = code(language.dialect.idioms.comment);
  const offences: Offence[] = outline.files
    .filter(({ path, commented }) => scope.files.includes(path) && !commented)
    .map(({ path }) => ({
      code: "missing-comment",
      message: `${code(path)} has no comment at its top.`,
      advice: `Start the file with a ${form} of its own that says what the program is for.`,
      file: path,
      line: 1,
    }));

  const bare = within(scope, outline.functions).filter(({ topLevel, commented }) => topLevel && !commented);
  const [first] = bare;
  if (!first) return offences;
  const message = `${listOf(bare.map(({ name }) => code(name)))} ${bare.length === 1 ? "has" : "have"} no comment.`;
  return [
    ...offences,
    {
      code: "missing-comment",
      message,
      advice: `Give each function a ${form} that says what it does. ${language.dialect.idioms.commentPlace}`,
      ...first.at,
    },
  ];
}
