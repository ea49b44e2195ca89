import { expect, test } from "vitest";
import { loadAssignments } from "../../course/load.js";
import { textFile } from "../../support/content.js";
import { folderWith } from "../../testing/folders.js";
import { languages } from "../../testing/work.js";
import { recognise } from "../recognise.js";

const rubric = (file: string) =>
  `version: 1\ntitle: T\nfiles: [${file}]\nparts: [{ id: a, points: 1, manual: true }]`;

test.each<[string[], Record<string, string>]>([
  [
    ["exercises/ex04/utils.py", "exercises/ex05/utils.py"],
    { four: "exercises/ex04/utils.py", five: "exercises/ex05/utils.py" },
  ],
  [["EX5/utils.py"], { five: "EX5/utils.py" }],
  [["ex06/utils.py"], {}],
  [["utils.py"], { four: "utils.py, guessed", five: "utils.py, guessed" }],
])("where a folder qualifies a name, %j is %j", (paths, expected) => {
  const course = folderWith({
    "specs/four/assignment.yaml": rubric("ex04/utils"),
    "specs/five/assignment.yaml": rubric("ex05/utils"),
  });
  const files = paths.map((path) => textFile(path, `# ${path}`));
  const found = recognise(
    { student: "sam", location: "/sam", files, refused: [] },
    loadAssignments(course),
    languages,
  );
  const chosen = found.map(({ assignment, paths: own, guessed }) => [
    assignment.id,
    `${Object.values(own)}${guessed ? ", guessed" : ""}`,
  ]);
  expect(Object.fromEntries(chosen)).toEqual(expected);
});
