/** How each LMS names the files of its export. */

import type { LmsIdentity } from "../../model/submission.js";

/** Whose file it is, and its path within their submission: empty for the submission's own folder. */
export interface Claim {
  lms: LmsIdentity;
  path: string;
  /** Of two files with one name, the higher was uploaded later. */
  upload?: number;
}

/** The number is a participant's or a team's. The default team has none. */
const MOODLE = /^([^/]+?)(?:_(\d*))?_assignsubmission_[a-z]+(?:_?\/|_|$)(.*)$/s;
const GRADESCOPE = /^submission_(\d+)\/(.*)$/s;
const ANONYMOUS = /^(LATE_)?anon_([A-Za-z0-9]+)_(\d+)_([^/]+)$/s;
const TYPED_ENTRY = /^([^/]+?)(_LATE)?_(\d+)_((?:text|link)\.html)$/s;
const RESUBMISSION = /^([^.]+)-(?:[1-7]|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(\..*)?$/s;
/** As in `alice_2026_03_01.zip` or `alice_03_01_2026.zip`, which only look like Canvas's. */
const DATED = /^[^\d]*_((19|20)\d\d_[0-3]?\d_[0-3]?\d|[0-3]?\d_[0-3]?\d_(19|20)?\d\d)(?!\d)/;
const COMPACT_DATE = /^20\d\d[01]\d[0-3]\d/;

/** `usualUpload` is the size of upload numbers in this export, which Canvas gives out in order. */
export function claim(path: string, usualUpload?: number): Claim | undefined {
  const [, name, id = "", file = ""] = MOODLE.exec(path) ?? [];
  if (name !== undefined) return { lms: { system: "moodle", id, name }, path: file };
  // The folder's number stands in until the metadata says who it is.
  const [, folder, within = ""] = GRADESCOPE.exec(path) ?? [];
  if (folder !== undefined)
    return { lms: { system: "gradescope", id: folder, name: "submission" }, path: within };
  return canvasClaim(path, usualUpload);
}

/** Canvas names a file `<name>[_LATE]_<user>_<upload>_<file>`. A name or a file may hold numbers. */
function canvasClaim(path: string, usualUpload?: number): Claim | undefined {
  const [, lateAnonymous, anonymousId, upload, file] = ANONYMOUS.exec(path) ?? [];
  if (anonymousId !== undefined && file !== undefined)
    return {
      lms: identity("anon", anonymousId, lateAnonymous),
      path: file,
      upload: Number(upload),
    };
  const [, name, late, id, entry] = TYPED_ENTRY.exec(path) ?? [];
  if (name !== undefined && id !== undefined && entry !== undefined)
    return { lms: identity(name, id, late), path: entry, upload: 0 };

  const readings = readingsOf(path);
  const digits = ({ upload: number = 0 }: Claim): number =>
    COMPACT_DATE.test(String(number)) ? 0 : String(number).length;
  const gap = ({ upload: number = 0 }: Claim): number =>
    Math.abs(Math.log((number + 1) / (usualUpload ?? 1)));
  const likeliest = readings.toSorted((a, b) =>
    usualUpload === undefined ? digits(b) - digits(a) || rises(b) - rises(a) : gap(a) - gap(b),
  );
  return readings.find(({ lms }) => lms.late) ?? likeliest[0];
}

/** The median upload number of the names that can be read in only one way. */
export function usualUploadOf(paths: string[]): number | undefined {
  const sure = paths.map(readingsOf).filter((readings) => readings.length === 1);
  const uploads = sure.map(([only]) => (only?.upload ?? 0) + 1).sort((a, b) => a - b);
  return uploads[uploads.length >> 1];
}

/** Canvas numbers a file that was handed in before: `a-1.test.ts` was `a.test.ts`. */
export function beforeResubmission(name: string): string {
  return name.replace(RESUBMISSION, "$1$2");
}

/** One for each two numbers that stand side by side. */
function readingsOf(path: string): Claim[] {
  if (path.includes("/") || DATED.test(path)) return [];
  return [...path.matchAll(/(?<!_LATE)(?=(_LATE)?_(0|[1-9]\d*)_(0|[1-9]\d*)_(.+)$)/gs)].flatMap(
    ({ index, 1: late, 2: id = "", 3: upload, 4: file = "" }) =>
      index === 0
        ? []
        : { lms: identity(path.slice(0, index), id, late), path: file, upload: Number(upload) },
  );
}

/** A site has more uploads than users. */
function rises({ lms, upload = 0 }: Claim): number {
  return Number(upload > Number(lms.id));
}

function identity(name: string, id: string, late: string | undefined): LmsIdentity {
  return { system: "canvas", id, name, late: late !== undefined };
}
