/** Plain `node` and `python3` are the truth: each program must do here just what it does there. */

import { describe, expect, test } from "vitest";
import { expectAsInPlainRuntime, tableOf } from "../testing/conformance.js";

describe.each(["python", "javascript"] as const)("in %s", (language) => {
  const table = tableOf(language);
  test("the table is a broad one", () => expect(table.length).toBeGreaterThanOrEqual(60));

  test.each(table)("$name", (program) => expectAsInPlainRuntime(language, program));
});
