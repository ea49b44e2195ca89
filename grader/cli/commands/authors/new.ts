import { resolve } from "node:path";
import { createAssignment } from "../../../author/new-assignment.js";
import { nearestCourse } from "../../../course/layout.js";
import { shellWord } from "../../../support/words.js";
import type { CourseFlags } from "../../course.js";
import { chosenLanguage } from "../../languages.js";
import { EXIT, printLines } from "../../output.js";

export function run(id: string, flags: CourseFlags): number {
  const course = resolve(flags.course ?? nearestCourse(process.cwd()) ?? ".");
  const paths = createAssignment(course, id, chosenLanguage(flags));
  printLines([
    ...paths.map((path) => `  wrote  ${path}`),
    "",
    "It works as it is. To make it yours, rewrite the reference and the handout, then:",
    ...(nearestCourse(process.cwd()) === course
      ? []
      : [`  cd ${shellWord(flags.course ?? course)}`]),
    `  grade record ${id}      play the reference, and save the game as a case`,
    `  grade validate ${id}    find what is broken`,
    `  grade audit ${id}       find what the cases miss `,
  ]);
  return EXIT.ok;
}
