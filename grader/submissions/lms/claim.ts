import type { LmsIdentity } from "../../model/submission.js";

/** Whose file it is, and its path within their submission: empty for the submission's own folder. */
export interface Claim {
  lms: LmsIdentity;
  path: string;
  /** Of two files with one name, the higher was uploaded later. */
  upload?: number;
}
