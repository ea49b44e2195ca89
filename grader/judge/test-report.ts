/** Reads the JUnit report that every test framework can write. Skipped tests are left out. */

export interface TestResult {
  name: string;
  /** Its file or class. Empty for an entry that stands for a whole file, in some frameworks. */
  group: string;
  passed: boolean;
  /** The line at which the file ended the program while it was being loaded. */
  exitLine?: number;
}

/** A tag's name gives its children, and `:@` its attributes. */
type Element = Record<string, Element[]> & { ":@"?: Record<string, string> };

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

/** Nothing, for a report that was cut short. */
export async function readTestReport(xml: string): Promise<TestResult[] | undefined> {
  const { XMLParser } = await import("fast-xml-parser");
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    // It limits how many it expands, and a long failure would pass that limit.
    processEntities: false,
  });
  try {
    return resultsIn(parser.parse(xml));
  } catch {
    return undefined;
  }
}

function resultsIn(elements: Element[]): TestResult[] {
  return elements.flatMap((element) => {
    const { testcase, testsuite, testsuites } = element;
    if (!testcase) return resultsIn(testsuites ?? testsuite ?? []);
    if (testcase.some(({ skipped }) => skipped) && !testcase.some(({ error }) => error)) return [];
    const { name = "", classname = "", exitline } = element[":@"] ?? {};
    return {
      // Node escapes a quotation mark twice.
      name: name.replace(
        /&(?:amp;(?=quot;))?(\w+);/g,
        (whole, entity) => ENTITIES[entity] ?? whole,
      ),
      group: classname,
      passed: !testcase.some(({ failure, error }) => failure || error),
      exitLine: Number(exitline) || undefined,
    };
  });
}
