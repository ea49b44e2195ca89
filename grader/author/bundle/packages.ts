/** What goes in a bundle: assignments, and the packages to install at the instructor's versions. */

import { type Assignment, testsStudents } from "../../model/course/assignment.js";
import type { Language } from "../../model/language.js";
import { unique } from "../../support/collections.js";

export interface BundleContents {
  assignments: [Assignment, ...Assignment[]];
  npm: Record<string, string>;
  /** As pip takes them. */
  pip: string[];
}

/** With `forTests`, also the frameworks that students' tests need. */
export async function bundleContents(
  assignments: BundleContents["assignments"],
  languages: Language[],
  forTests: boolean,
): Promise<BundleContents> {
  const bundled: BundleContents = { assignments, npm: {}, pip: [] };
  const [{ course }] = assignments;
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
