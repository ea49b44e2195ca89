import { type Audit, audit } from "../../../author/audit/audit.js";
import { fill, hasModel } from "../../../author/audit/fill.js";
import { saveCase } from "../../../author/record/save-case.js";
import { inReference, withReference } from "../../../author/reference.js";
import { findCourse } from "../../../course/layout.js";
import { loadUnfinished } from "../../../course/load.js";
import type { Variant } from "../../../model/source/edit.js";
import { sourceLine } from "../../../model/source/outline.js";
import { formatPlace } from "../../../model/source/place.js";
import { indent, truncate, wrap } from "../../../report/terminal/style.js";
import type { RunnableWork } from "../../../run/prepare.js";
import { visible } from "../../../support/characters.js";
import { groupBy } from "../../../support/collections.js";
import { plural } from "../../../support/words.js";
import type { CourseFlags } from "../../course.js";
import { languagesNamed } from "../../languages.js";
import { EXIT, printLines, terminalStyle } from "../../output.js";
import { progressBar } from "../../progress.js";

interface AuditFlags extends CourseFlags {
  fill?: boolean;
  seed: number;
}

export function run(id: string, flags: AuditFlags): Promise<number> {
  const assignment = loadUnfinished(findCourse(flags.course), id);
  const use = (reference: RunnableWork): Promise<number> => auditAndReport(reference, flags);
  return withReference(assignment, languagesNamed(flags), use, { trials: true, withTests: true });
}

async function auditAndReport(reference: RunnableWork, flags: AuditFlags): Promise<number> {
  const { id } = reference.work.assignment;
  const progress = progressBar("Trying variants");
  const result = await audit(reference, progress.show).finally(progress.clear);
  const { tried, survivors } = result;
  const share = tried === 0 ? 100 : Math.floor(((tried - survivors.length) / tried) * 1000) / 10;
  printLines([
    `${id}: the cases catch ${tried - survivors.length} of ${plural(tried, "wrong variant")} (${share}%).`,
    ...(survivors.length > 0
      ? ["", "These still pass every case:", ...showVariants(survivors, reference)]
      : []),
  ]);
  if (survivors.length === 0) return EXIT.ok;
  if (flags.fill) return fillGaps(reference, result, flags.seed);
  printLines([
    "",
    "Some may change nothing that a player could see. To look for cases that catch",
    `the others: grade audit ${id} --fill`,
  ]);
  return EXIT.pointsLost;
}

async function fillGaps(reference: RunnableWork, result: Audit, seed: number): Promise<number> {
  const progress = progressBar("Searching for cases");
  const newCases = await fill(reference, result, seed, progress.show).finally(progress.clear);
  for (const { testCase, catches } of newCases) {
    const { id, definedAt } = saveCase(reference.work.assignment, testCase, "filled");
    printLines([
      "",
      `Wrote "${visible(id)}" at ${formatPlace({ ...definedAt, column: undefined })}. It catches:`,
      ...showVariants(catches, reference),
    ]);
  }
  const left = result.survivors.filter(
    (variant) => !newCases.some(({ catches }) => catches.includes(variant)),
  );
  const outline = await reference.inspection.outline();
  const group = (heading: string, variants: Variant[]): string[] =>
    variants.length > 0 ? ["", heading, ...showVariants(variants, reference)] : [];
  printLines([
    ...group(
      "No case was found for these. They may change nothing, or need an unusual input:",
      left.filter((variant) => hasModel(variant, reference, outline)),
    ),
    ...group(
      "The search varies exact cases, and none leads to these. Write one for each function:",
      left.filter((variant) => !hasModel(variant, reference, outline)),
    ),
    ...(newCases.length > 0
      ? ["", "Read the new cases before you keep them: each must test only what the handout says."]
      : []),
  ]);
  return left.length > 0 ? EXIT.pointsLost : EXIT.ok;
}

function showVariants(variants: Variant[], reference: RunnableWork): string[] {
  const { colours, width } = terminalStyle();
  const ordered = variants.toSorted(
    (a, b) => a.at.file.localeCompare(b.at.file, "en") || a.at.line - b.at.line,
  );
  return [...groupBy(ordered, ({ at }) => `${at.file}:${at.line}`).values()].flatMap((onLine) => {
    const place = formatPlace(
      inReference(reference.work.assignment, { ...onLine[0].at, column: undefined }),
    );
    const changes = onLine.flatMap(({ description }) => wrap(`- ${description}`, width - 6));
    return [
      `  ${colours.magenta(place)}`,
      `    ${truncate(visible(sourceLine(reference.inspection.partialOutline, onLine[0].at).trim()), width - 4)}`,
      ...indent(changes, 4),
    ];
  });
}
