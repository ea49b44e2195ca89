/** Writes the cases that a suite's tests became, and has the suite go on without those tests. */

import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { fixtureFolder } from "../../../course/course-files.js";
import { readYamlFile } from "../../../course/load.js";
import { caseFields } from "../../../course/write/case-fields.js";
import { withKeySet } from "../../../course/write/edit-fixture.js";
import { type Fields, indentRest, listItem, yamlText } from "../../../course/yaml/text.js";
import type { Assignment } from "../../../model/course/assignment.js";
import { bareStep, type Case } from "../../../model/course/case.js";
import type { Suite } from "../../../model/course/suite.js";
import { UserError } from "../../../model/errors.js";
import { blankCase } from "../../../pipeline/generating/perform.js";
import { filesUsedBy } from "../../../support/suite-files.js";
import {
  displayPath,
  filesUnder,
  isInside,
  writeAtomically,
} from "../../../support/system/files.js";
import { writeFixture } from "../../record/save-case.js";

/** What a test does not mind, and a case would. */
const DEFAULTS = "transcript: !any\nafter: !any\n";

/** Gives the new fixture's path. */
export function saveCases(
  assignment: Assignment,
  part: string,
  cases: Case[],
  from: string,
): string {
  const withoutDefaults = ({
    transcript: _transcript,
    after: _after,
    steps,
    ...fields
  }: Fields): Fields => ({
    ...fields,
    steps: (steps as Fields[] | undefined)?.map(withoutDefaults),
  });
  const items = cases.map((testCase) =>
    listItem(withoutDefaults(caseFields(testCase, assignment))),
  );
  const path = freePath(assignment, `${part}-imported`);
  const heading = `# From ${basename(from).replace(/\s/g, " ")}.\npart: ${part}\n${DEFAULTS}`;
  writeAtomically(path, `${heading}cases:\n  ${indentRest(items.join(""), 2)}`);
  return displayPath(path);
}

/** Returns what makes the change, so that nothing is written where it cannot be made. */
export function planExceptions(
  { definedAt, except }: Suite,
  names: string[],
  isAnyLeft: boolean,
): () => void {
  const before = readYamlFile(resolve(definedAt.file));
  const keys = ["suite", "framework", "unskip", "tests", "except"].filter((key) =>
    before.nodeAt([key]),
  );
  // With no test left, grading needs no framework.
  const after = isAnyLeft
    ? withKeySet(before, [], "except", [...except.map(({ name }) => name), ...names])
    : keys.reduce(
        (file, key) => withKeySet(file, [], key, undefined),
        before.nodeAt(["cases"]) ? before : withKeySet(before, [], "cases", []),
      );
  return () => writeFixture(after);
}

/** A file of tests that no fixture names yet, as it would be with the files beside it. */
export function newSuite(
  assignment: Assignment,
  path: string,
  own: Pick<Suite, "source" | "language" | "part" | "unskip">,
): Suite {
  const stems = assignment.files.map(({ name }) => basename(name));
  const neighbours = filesUnder(dirname(path)).filter(
    (file) =>
      file.path !== basename(path) &&
      !stems.includes(basename(file.path).replace(/\.(py|[cm]?[jt]s)$/, "")),
  );
  const defaults = blankCase(assignment, [bareStep({ kind: "import" })], {});
  return { ...defaults, ...own, path: basename(path), neighbours, settings: [], except: [] };
}

/** Returns what brings it into the course, and gives the new fixture's path. */
export function planSuite(
  assignment: Assignment,
  path: string,
  suite: Suite,
  fields: Fields,
): () => string {
  const folder = fixtureFolder(assignment.course, assignment.id);
  const isThere = isInside(folder, resolve(path));
  const copies = isThere
    ? []
    : [{ path: suite.path, read: () => readFileSync(path) }, ...filesUsedBy(suite)];
  const clash = copies.find(
    (file) =>
      existsSync(join(folder, file.path)) &&
      !readFileSync(join(folder, file.path)).equals(file.read()),
  );
  if (clash)
    throw new UserError(
      `${displayPath(join(folder, clash.path))} is there already, and differs. Import that one, or remove it.`,
    );
  return () => {
    for (const file of copies) writeAtomically(join(folder, file.path), file.read());
    const { part, unskip } = suite;
    const fixture = freePath(assignment, `${part}-suite`);
    const name = isThere ? relative(folder, resolve(path)) : suite.path;
    writeAtomically(
      fixture,
      yamlText({ part, suite: name, unskip: unskip || undefined, ...fields }),
    );
    return displayPath(fixture);
  };
}

function freePath({ course, id }: Assignment, stem: string): string {
  for (let number = 1; ; number++) {
    const path = join(fixtureFolder(course, id), `${stem}${number > 1 ? `-${number}` : ""}.yaml`);
    if (!existsSync(path)) return path;
  }
}
