/** Comments follow their lines into a resubmission, or are seen to have lost them. */

import type { SourceText } from "../../model/results/grade.js";
import type { Anchor, LineRange } from "../../model/results/marking.js";
import { sortedBy } from "../../support/collections.js";

const CONTEXT = 3;
/** A quotation shorter than this, such as `}`, says nothing without its neighbours. */
const TELLING_LENGTH = 12;

/** A line that starts a function, a method or a class, in any of the languages. It has the name in one group. */
const FUNCTION_START =
  /^\s*(?:(?:export|default|async|static|public|private)\s+)*(?:(?:def|class|function\*?)\s+([\w$]+)|(?:const|let|var)\s+([\w$]+)[^=]*=\s*(?:async\s*)?(?:function\b|(?:\(.*\)[^=]*|[\w$]+\s*)=>)|(?!(?:if|for|while|switch|catch|with)\b)([\w$]+)\s*\(.*\)[^(){};]*\{\s*$)/;
/** The pattern is not tried on more of a line than this. */
const LONGEST_START = 300;

/** `sources` are all the work's files. */
export function anchorAt(
  range: LineRange,
  { text }: SourceText,
  sources: SourceText[] = [{ path: range.file, text }],
): Anchor {
  const lines = text.split("\n");
  const anchor = {
    ...range,
    quote: lines.slice(range.line - 1, range.endLine),
    above: lines.slice(Math.max(range.line - 1 - CONTEXT, 0), range.line - 1),
    below: lines.slice(range.endLine, range.endLine + CONTEXT),
    within: functionsOf(lines)[range.line - 1] ?? "",
  };
  return { ...anchor, hasTwin: sources.flatMap((source) => placesIn(source, anchor)).length > 1 };
}

/** Nothing where the lines are gone, or where it may be their twin that is left. */
export function locate(anchor: Anchor, sources: SourceText[]): LineRange | undefined {
  // An anchor of release 0.1 knows its function only where it happens to quote the start of it.
  const home =
    anchor.within ??
    (functionsOf([...anchor.above, ...anchor.quote])[anchor.above.length] || undefined);
  const mayHaveTwin = anchor.hasTwin ?? true;
  const isHome = (within: string): boolean =>
    within === home || (anchor.within === undefined && within.endsWith(`.${home}`));
  const all = sources.flatMap((source) => placesIn(source, anchor));
  // Lines that were alone of their kind, and have kept a neighbour, are in a function that was renamed.
  const places = all.filter(({ within, fit, isExact }) =>
    isHome(within) ? true : (fit > 0 || isExact) && (home === undefined || !mayHaveTwin),
  );
  const unmoved = places.find(
    ({ range, isExact }) => isExact && range.file === anchor.file && range.line === anchor.line,
  );
  if (unmoved) return unmoved.range;
  const [best, next] = sortedBy(places, ({ within, fit }) => [!isHome(within), -fit]);
  if (!best || (best.fit === next?.fit && isHome(best.within) === isHome(next.within)))
    return undefined;
  const wasRemoved = (): boolean => sources.some((source) => hasGap(source, anchor, best.fit));
  if (mayHaveTwin && !best.isExact && wasRemoved()) return undefined;
  const isTelling = bare(anchor.quote.join("")).length >= TELLING_LENGTH;
  return best.fit > 0 || isTelling ? best.range : undefined;
}

interface AnchorMatch {
  range: LineRange;
  within: string;
  /** How many of the neighbouring lines match, of those with a word in them. */
  fit: number;
  isExact: boolean;
}

function placesIn({ path, text }: SourceText, anchor: Anchor): AnchorMatch[] {
  const functions = functionsOf(text.split("\n"));
  const lines = text.split("\n").map(bare);
  const { quote, above, below } = bareLinesOf(anchor);
  return lines.flatMap((line, index) => {
    if (line !== quote[0] || matching(quote, lines, index).length < quote.length) return [];
    const around = [
      ...matching(above, lines, index - above.length),
      ...matching(below, lines, index + quote.length),
    ];
    return {
      range: { file: path, line: index + 1, endLine: index + quote.length },
      within: functions[index] ?? "",
      fit: around.filter(hasWord).length,
      isExact: around.length === above.length + below.length,
    };
  });
}

/** Whether the old neighbours still stand together, `fit` of them at least, with the lines gone or rewritten. */
function hasGap({ text }: SourceText, anchor: Anchor, fit: number): boolean {
  const functions = functionsOf(text.split("\n"));
  const lines = text.split("\n").map(bare);
  const { quote, above, below } = bareLinesOf(anchor);
  return lines.some((_, index) => {
    if (matching(quote, lines, index).length === quote.length) return false;
    if (anchor.within !== undefined && (functions[index - 1] ?? "") !== anchor.within) return false;
    if (above.length > 0 ? lines[index - 1] !== above.at(-1) : index > 0) return false;
    return [index, index + quote.length].some((after) => {
      const around = [
        ...matching(above, lines, index - above.length),
        ...matching(below, lines, after),
      ];
      return lines[after] === below[0] && around.filter(hasWord).length >= Math.max(fit, 1);
    });
  });
}

/** For each line, the function that its indentation puts it in, such as `Cat.speak`, or "". */
function functionsOf(lines: string[]): string[] {
  const open: { name: string; indent: number }[] = [];
  return lines.map((line) => {
    const indent = line.search(/\S/);
    const closing = /^\s*[)}\]]/.test(line);
    while (indent >= 0 && (open.at(-1)?.indent ?? -1) >= indent + Number(closing)) open.pop();
    const name = FUNCTION_START.exec(line.slice(0, LONGEST_START))?.slice(1).find(Boolean);
    if (name) open.push({ name, indent });
    return open.map((each) => each.name).join(".");
  });
}

function matching(wanted: string[], lines: string[], from: number): string[] {
  return wanted.filter((line, offset) => lines[from + offset] === line);
}

function bareLinesOf({ quote, above, below }: Anchor): Pick<Anchor, "quote" | "above" | "below"> {
  return { quote: quote.map(bare), above: above.map(bare), below: below.map(bare) };
}

function bare(line: string): string {
  return line.replace(/\s+/g, "");
}

function hasWord(line: string): boolean {
  return /\w/.test(line);
}
