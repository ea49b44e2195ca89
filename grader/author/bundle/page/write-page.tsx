/** Writes a course as one HTML file, in which students write, run and check their work. */

import { basename, extname, relative } from "node:path";
import { zipSync } from "fflate";
import { commonFolder } from "../../../course/course-files.js";
import { handoutOf, starterOf } from "../../../course/starter.js";
import type { Assignment } from "../../../model/course/assignment.js";
import { UserError } from "../../../model/errors.js";
import type { StoredFile } from "../../../model/files.js";
import type { Language } from "../../../model/language.js";
import { referenceWorks } from "../../../pipeline/reference.js";
import {
  Data,
  htmlDocument,
  inlineScript,
  sourceFor,
  Verbatim,
} from "../../../report/system/document.js";
import {
  BUILT_IN_FOLDER,
  type Files,
  LANGUAGE_NAMES,
  type PageAssignment,
  type PageCourse,
} from "../../../student-page/course.js";
import { unique } from "../../../support/collections.js";
import { contentOf } from "../../../support/content.js";
import { decodeText } from "../../../support/decode.js";
import { filesUnder, writeAtomically } from "../../../support/system/files.js";
import { packageRoot } from "../../../support/system/installation.js";
import { listOf, plural } from "../../../support/words.js";
import { courseFiles } from "../course-files.js";
import { type Assets, packAsset, pageFile, pythonAssets, typescriptAssets } from "./assets.js";
import { leftLines } from "./left-lines.js";

export interface PageOptions {
  /** Those that the page may have. */
  languages: Language[];
  output?: string;
  python?: string;
}

const ICON =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M2 9l4 4 8-10" fill="none" stroke="#2a9d54" stroke-width="3"/></svg>';

/** A zip comes out smaller when it is compressed as a whole. With no date, a course gives one page. */
const STORED = { level: 0, mtime: "2000-01-01T12:00" } as const;

/** Gives the lines that say what it wrote. The assignments' suites must have been listed. */
export async function writePage(
  assignments: [Assignment, ...Assignment[]],
  { languages, output, python }: PageOptions,
): Promise<string[]> {
  const grader = pageFile("grader.js");
  const name = basename(assignments[0].course);
  const path = output ?? `${name}.html`;
  const offers = assignments.map((each) => ({
    assignment: each,
    own: languagesOf(each, languages),
  }));
  const ids = unique(offers.flatMap(({ own }) => own.map(({ id }) => id)));
  const packages = unique(assignments.flatMap((each) => each.packages.python ?? []));
  const builtIn = relative(packageRoot, commonFolder(packageRoot));
  const files = [
    ...courseFiles(assignments, true).filter((file) => !/\/handout\.md$/i.test(file.path)),
    ...filesUnder(commonFolder(packageRoot), `${BUILT_IN_FOLDER}${builtIn}/`),
  ];
  const course: PageCourse = {
    name,
    assignments: offers.map((it) => describe(it.assignment, it.own)) as PageCourse["assignments"],
    container: inlineScript("page/container.js"),
  };
  const {
    "node.json": node,
    "python.json": facts,
    ...large
  }: Assets = {
    ...(ids.includes("typescript") && typescriptAssets()),
    ...(ids.includes("python") && (await pythonAssets(packages, python))),
  };
  // The grader waits for these, so they come first.
  const small = { ...(node && { "node.json": node }), ...(facts && { "python.json": facts }) };
  const html = await pageOf(course, {
    "grader.js": grader,
    "course.zip": zipSync(
      Object.fromEntries(files.map((file) => [file.path, file.read()])),
      STORED,
    ),
    ...small,
    ...large,
    "licences.txt": pageFile("licences.txt"),
  });
  writeAtomically(path, html);

  const left: string[] = [];
  for (const { assignment, own } of offers)
    for (const language of own) left.push(...(await leftLines(assignment, language)));
  const hidden = assignments.flatMap(({ cases }) => cases).filter((each) => each.hidden).length;
  const megabytes = (Buffer.byteLength(html) / 1e6).toFixed(1);
  return [
    `Wrote ${path} (${megabytes} MB): ${plural(assignments.length, "assignment")} in ${listOf(ids.map((id) => LANGUAGE_NAMES[id] ?? id))}, without the references and ${plural(hidden, "hidden case")}.`,
    "Post it for students, who open it in Chrome, Edge or Firefox.",
    ...(left.length > 0 ? ["It leaves these for your own run:", ...left] : []),
    "It also leaves any case in which a student's program needs what a browser lacks.",
  ];
}

/** Those that it has starters for. With no starter, its reference's or its suites', and otherwise any. */
function languagesOf(assignment: Assignment, languages: Language[]): Language[] {
  const { id, starters, suites } = assignment;
  const named = [
    Object.keys(starters),
    referenceWorks(assignment, languages).map(({ language }) => language.id),
    suites.map(({ language }) => language),
  ].find(({ length }) => length > 0);
  const own = languages.filter((language) => named?.includes(language.id) ?? true);
  if (own.length > 0) return own;
  throw new UserError(
    `${id} has no starter in ${listOf(
      languages.map((it) => it.id),
      "or",
    )}. Choose other assignments with -a.`,
  );
}

function describe(assignment: Assignment, languages: Language[]): PageAssignment {
  const { id, title, files, cases, helpers } = assignment;
  const described = languages.map((language) => {
    const { extensions } = language;
    const byPath = (stored: StoredFile[] = []): Files =>
      Object.fromEntries(
        stored.map(({ path, read }) => [
          path,
          extensions.includes(extname(path)) ? decodeText(read()) : contentOf(read()),
        ]),
      );
    const handout = handoutOf(assignment, language);
    return {
      id: language.id,
      extensions,
      handout: handout && decodeText(handout.read()),
      starter: byPath(starterOf(assignment, language)),
      helpers: byPath(helpers[language.id]),
    };
  });
  const takesArguments = cases.some(
    ({ hidden, steps: [{ action }] }) =>
      !hidden && action.kind === "program" && action.argv.length > 0,
  );
  return { id, title, files, takesArguments, languages: described as PageAssignment["languages"] };
}

/**
 * Its policy lets it run code that it holds, in workers too, and lets nothing reach any address.
 * The first asset stands before the script, and the rest after it.
 */
async function pageOf(course: PageCourse, assets: Assets): Promise<string> {
  const [grader, ...packed] = await Promise.all(
    Object.entries(assets).map(async ([id, content]) => {
      const text = await packAsset(content);
      return <Verbatim key={id} tag="script" type="text/plain" id={id} text={text} />;
    }),
  );
  return htmlDocument({
    title: course.name,
    icon: `data:image/svg+xml,${encodeURIComponent(ICON)}`,
    script: "page/page.js",
    style: "page/page.css",
    allowed: {
      scripts: [sourceFor(course.container), "'unsafe-eval'"],
      policy: ["worker-src data:", "img-src data:", "form-action 'none'", "base-uri 'none'"],
    },
    body: (
      <>
        <div id="page">
          <p>
            This page needs to run its script. Download the file, and open it in Chrome, Edge or
            Firefox.
          </p>
        </div>
        <Data id="course" value={course} />
        {grader}
      </>
    ),
    after: <>{packed}</>,
  });
}
