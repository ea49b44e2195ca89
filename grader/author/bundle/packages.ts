/** What a bundle must install, at the versions that the instructor has. */

import { type Assignment, testsStudents } from "../../model/course/assignment.js";
import type { Language } from "../../model/language.js";
import { unique } from "../../support/collections.js";

export interface BundledPackages {
  npm: Record<string, string>;
  /** As pip takes them. */
  pip: string[];
}

/** With `forTests`, also the frameworks that students' tests need. */
export async function packagesToBundle(
  assignments: Assignment[],
  languages: Language[],
  forTests: boolean,
): Promise<BundledPackages> {
  const bundled: BundledPackages = { npm: {}, pip: [] };
  const course = assignments[0]?.course ?? "";
  for (const language of languages) {
    const { installer, testFramework } = language.packaging ?? {};
    const names = assignments.flatMap(({ packages }) => packages[language.id] ?? []);
    if (forTests && testFramework && assignments.some(testsStudents)) names.push(testFramework);
    for (const name of unique(names)) {
      // This machine may not have it.
      const found = await language.findPackages?.([name], course).catch(() => undefined);
      const version = found?.versions[name];
      if (installer === "npm") bundled.npm[name] = version || "latest";
      else bundled.pip.push(version ? `${name}==${version}` : name);
    }
  }
  return bundled;
}
