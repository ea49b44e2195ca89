import { code, listOf } from "../../support/words.js";
import { type CheckOf, type Offence, type Scope, within } from "../rule.js";

export function comments({ docstrings }: CheckOf<"comments">, scope: Scope): Offence[] {
  const lacks = ({ commented, docstring }: { commented: boolean; docstring?: boolean }): boolean =>
    !commented || (docstrings && docstring === false);
  const { outline, language } = scope.work;
  const noun = docstrings && outline.files[0]?.docstring !== undefined ? "docstring" : "comment";
  const form = code(language.dialect.idioms.comment);
  const offences: Offence[] = outline.files
    .filter((file) => scope.files.includes(file.path) && lacks(file))
    .map(({ path }) => ({
      code: "missing-comment",
      message: `${code(path)} has no ${noun} at its top.`,
      advice: `Start the file with a ${form} of its own that says what the program is for.`,
      file: path,
      line: 1,
    }));

  const bare = within(scope, outline.functions).filter((fact) => fact.topLevel && lacks(fact));
  const [first] = bare;
  if (!first) return offences;
  const message = `${listOf(bare.map(({ name }) => code(name)))} ${bare.length === 1 ? "has" : "have"} no ${noun}.`;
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
