import { join } from "node:path";
import { expect, test } from "vitest";
import { loadAssignment } from "../course/load.js";
import { folderWith } from "../testing/folders.js";
import { RIGHT, SMALL_COURSE, zip } from "../testing/small-course.js";
import { languages, workFor } from "../testing/work.js";
import { discover } from "./discover.js";
import { mentionedIn } from "./mentions.js";
import { recognise } from "./recognise.js";
import { assembleCopy } from "./work-copy.js";

const course = () =>
  folderWith({
    ...SMALL_COURSE,
    "specs/hi/typescript/provided/tools.ts": "",
    "class.zip": zip({ "al/c:\\work\\hi.ts": RIGHT, "bo/hi.ts": RIGHT }),
  });

test("a helper lies beside the work in a folder that is named like a drive", async () => {
  const folder = course();
  const assignments = [loadAssignment(folder, "hi")];
  const { submissions } = await discover(join(folder, "class.zip"), { assignments, languages });
  const [copy] = submissions
    .flatMap((each) => recognise(each, assignments, languages))
    .map(assembleCopy);
  expect(copy?.files.map(({ path }) => path)).toEqual(
    expect.arrayContaining(["c/work/hi.ts", "c/work/tools.ts"]),
  );
});

test("data beside the work is also at the top, unless that place is taken", () => {
  const files = {
    "w/hi.ts": RIGHT,
    "w/a.txt": "",
    "w/b": "",
    "b/c.txt": "",
    "w/d/e.txt": "",
    d: "",
  };
  const copy = assembleCopy(workFor(loadAssignment(course(), "hi"), files));
  const added = copy.files.filter(({ path, provided }) => !provided && !(path in files));
  expect(added.map(({ path }) => path)).toEqual(["a.txt"]);
});

test("a chain of a thousand imports is followed to its end, and no further", () => {
  const chain = Array.from({ length: 1000 }, (_, n) => [`m${n}.ts`, `import "./m${n + 1}";`]);
  const files = { "hi.ts": 'import "./m0";', "other.ts": "", ...Object.fromEntries(chain) };
  expect(mentionedIn(workFor(loadAssignment(course(), "hi"), files)).files).toHaveLength(1001);
});
