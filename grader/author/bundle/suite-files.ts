/** An assignment's suites as files to hand on, each with a fixture in a folder of its own. */

import { fixtureFolder } from "../../course/course-files.js";
import { caseFields } from "../../course/write/case-fields.js";
import { type Fields, yamlText } from "../../course/yaml/text.js";
import type { Assignment } from "../../model/course/assignment.js";
import type { Case } from "../../model/course/case.js";
import type { Suite } from "../../model/course/suite.js";
import type { StoredFile } from "../../model/files.js";
import { textFile } from "../../support/content.js";
import { filesUsedBy } from "../../support/suite-files.js";

/** A suite whose tests have been listed goes without the hidden ones. */
export function suiteFiles(assignment: Assignment): StoredFile[] {
  return assignment.suites.flatMap((suite, index) => {
    const isAllHidden = suite.withoutHidden?.source === "";
    const { file, given, seed } = caseFields(
      { ...suite, ...(isAllHidden && { given: {} }) },
      assignment,
    );
    const { part, path, framework } = suite;
    const own = suite.isListed ? listedFields(suite, assignment.cases) : writtenFields(suite);
    const fields = {
      part,
      suite: path,
      framework,
      unskip: suite.unskip || undefined,
      file,
      given,
      seed,
      ...own,
    };
    const handed = { ...suite, ...suite.withoutHidden };
    const folder = `${fixtureFolder("", assignment.id)}/suite-${index + 1}`;
    return [
      textFile("fixture.yaml", yamlText(fields)),
      textFile(path, handed.source),
      ...filesUsedBy(handed),
    ].map((each) => ({ ...each, path: `${folder}/${each.path}` }));
  });
}

function writtenFields({ weight, hint, hidden, settings, except }: Suite): Fields {
  const tests = Object.fromEntries(settings.map(({ name, at: _at, ...own }) => [name, own]));
  return { weight, hint, hidden, tests, except: except.map(({ name }) => name) };
}

function listedFields(suite: Suite, cases: Case[]): Fields {
  const listed = cases.flatMap(({ steps: [{ action }], name, weight, hint, hidden }): Fields[] => {
    if (action.kind !== "test" || action.suite !== suite.id) return [];
    return [hidden ? { name, weight, withheld: true } : { name: action.name, weight, hint }];
  });
  return { listed };
}
