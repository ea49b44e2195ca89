/** Every small edit worth trying, the likeliest and least far-fetched first. */

import type { CandidateEdit } from "../../model/results/experiments.js";
import {
  EVIDENT_FLAWS,
  type Flaw,
  type Replacement,
  type Suggestion,
  type SyntaxNode,
} from "../../model/source/syntax.js";
import { isStatement, lineAt, statementOf } from "../../model/source/syntax-nodes.js";
import { conditionAround } from "./alternatives.js";
import { checksOnce, missingExit, missingUpdate, unchained } from "./branches.js";
import {
  comparesAsStatement,
  comparesWhole,
  halfComparison,
  missingConjunct,
  negated,
} from "./conditions.js";
import {
  aliased,
  converted,
  cutShort,
  droppedOperand,
  hardCoded,
  offByOne,
  otherConstant,
  otherOperator,
  otherResult,
  otherSign,
  rangeOffByOne,
} from "./expressions.js";
import { alreadyHeld, positionForItem, startsFromNumber, wrongDimension } from "./items.js";
import { bodyOf, isLoop } from "./layout.js";
import { missingSelf, misspeltInitialiser, otherMember } from "./members.js";
import {
  elseAfterLoop,
  movedIn,
  movedOut,
  reordered,
  returnsTooSoon,
  unconditional,
} from "./moves.js";
import { helperUnused, notCalled, otherName, relative } from "./names.js";
import {
  backwards,
  exchangedPieces,
  swappedKeys,
  swappedOperands,
  swappedTests,
  ungrouped,
} from "./order.js";
import { type Finder, nameOfFunction, type Setting, scopeOf } from "./setting.js";
import {
  droppedResult,
  missingGuard,
  missingReset,
  missingReturn,
  missingStep,
  needless,
  printedPrompt,
  printOrReturn,
} from "./statements.js";
import { numberInText, otherString, otherWording, slipOfWording } from "./strings.js";
import { emptyStart, exchangedParameters, missingOperand, quotedValue } from "./values.js";

/** Beyond this, a piece of a line is no easier to take in than the line. */
const LONGEST_PIECE = 40;

const ownSlips: Finder = (node, { book, functions }) =>
  book.languageMistakesIn(
    node,
    functions.flatMap((each) => nameOfFunction(each) ?? []),
  );

/** The first group is of evident flaws, whichever finder gives them. */
const TIERS: Finder[][] = [
  [
    slipOfWording,
    printedPrompt,
    comparesAsStatement,
    halfComparison,
    misspeltInitialiser,
    ownSlips,
  ],
  [
    missingSelf,
    rangeOffByOne,
    otherOperator,
    otherConstant,
    quotedValue,
    otherString,
    exchangedParameters,
    swappedOperands,
    swappedKeys,
    backwards,
    ungrouped,
    wrongDimension,
    checksOnce,
    unchained,
    elseAfterLoop,
    returnsTooSoon,
    movedOut,
    movedIn,
    droppedResult,
    notCalled,
    printOrReturn,
    aliased,
  ],
  [
    otherName,
    relative,
    startsFromNumber,
    positionForItem,
    otherMember,
    swappedTests,
    comparesWhole,
    missingReturn,
    missingStep,
    missingReset,
    droppedOperand,
    negated,
    numberInText,
    hardCoded,
    exchangedPieces,
  ],
  [
    otherResult,
    offByOne,
    cutShort,
    missingConjunct,
    helperUnused,
    reordered,
    missingGuard,
    missingOperand,
    alreadyHeld,
    missingUpdate,
    otherSign,
  ],
  [converted, needless, unconditional, otherWording, emptyStart, missingExit],
];

export interface RankedLead extends CandidateEdit {
  tier: number;
}

export function isEvident({ flaw }: Pick<CandidateEdit, "flaw">): boolean {
  return (EVIDENT_FLAWS as readonly Flaw[]).includes(flaw);
}

export function leadsIn(nodes: SyntaxNode[], setting: Setting): RankedLead[] {
  const seen = new Set<string>();
  const isNew = ({ node, changes }: Suggestion): boolean =>
    seen.size < seen.add(node.file.path + JSON.stringify(changes)).size;
  return TIERS.flatMap((finders, tier) =>
    finders
      .flatMap((find) => nodes.flatMap((node) => find(node, setting)))
      .filter(isNew)
      .map((suggestion) => ({ ...leadOf(suggestion), tier: isEvident(suggestion) ? -1 : tier })),
  );
}

function leadOf({ node, flaw, name, changes }: Suggestion): CandidateEdit {
  const { path: file, text } = node.file;
  const linesOf = ({ start, end }: SyntaxNode): [number, number] => [
    lineAt(text, start),
    lineAt(text, end),
  ];
  const at = { file, line: lineAt(text, node.start) };
  const branch = conditionAround(node)?.parent;
  const body = bodyOf(branch);
  const [first, last] = [body[0], body.at(-1)];
  // What is moved or put in can matter to a case that never reached the old place.
  const reach =
    changes.length > 1 ? scopeOf(node) : node.kind === "function" ? node : statementOf(node);
  return {
    ...{ at, flaw, lines: linesOf(reach) },
    name: flaw === "value" ? pieceAround(node, changes) : name,
    edits: changes.map((change) => ({ ...change, at })),
    governs: branch &&
      first &&
      last && { loop: isLoop(branch), lines: [linesOf(first)[0], linesOf(last)[1]] },
  };
}

/** The smallest expression that holds all the changes, if it is short enough to quote. */
function pieceAround(node: SyntaxNode | undefined, changes: Replacement[]): string | undefined {
  if (!node || isStatement(node)) return undefined;
  const holdsAll = changes.every(({ start, end }) => start >= node.start && end <= node.end);
  if (!holdsAll || node.kind === "token" || node.kind === "text")
    return pieceAround(node.parent, changes);
  return node.text.length <= LONGEST_PIECE && !/[\n`]/.test(node.text) ? node.text : undefined;
}
