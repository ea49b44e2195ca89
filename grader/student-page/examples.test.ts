/** The examples use every kind of case: files, arguments, piped input, sessions, stubs and matchers. */

import { describe, expect, test } from "vitest";
import { BROWSERS } from "../testing/browser.js";
import {
  browsersFor,
  checkerIn,
  checksOf,
  expectSameOrLeft,
  gradeOnTerminal,
  pageMaker,
} from "../testing/student-page.js";
import { filesIn } from "../testing/work.js";

// What a page does with a suite is tested beside `bundle page`.
const course = Object.fromEntries(
  Object.entries(filesIn("docs/examples")).filter(([path]) => !path.includes("/initials/")),
);
const bundled = pageMaker(() => course);
const checkers = Object.fromEntries(BROWSERS.map((name) => [name, checkerIn(name, bundled)]));

const ids = Object.keys(course).flatMap(
  (path) => /^specs\/(\w+)\/assignment/.exec(path)?.[1] ?? [],
);
const references = ids.flatMap((id) =>
  [".ts", ".py"].map((extension) => {
    const all = Object.entries(filesIn(`docs/examples/reference/${id}`));
    const own = all.filter(([path]) => path.endsWith(extension) && !path.startsWith("wrong/"));
    return { id, extension, files: Object.fromEntries(own) };
  }),
);

describe.each(references)("the reference of $id in $extension", ({ id, files }) => {
  test.each(browsersFor(ids.indexOf(id)))("earns all that it can in %s", async (browser) => {
    const inPage = await checkers[browser](id, files);
    const ofCommand = await gradeOnTerminal((await bundled()).assignment(id), files);
    expect(expectSameOrLeft(inPage, ofCommand).join()).toBe("");
    expect(checksOf(inPage).filter(({ status }) => status === "failed")).toEqual([]);
  });
});
