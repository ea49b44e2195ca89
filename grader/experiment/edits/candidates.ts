/** Every small edit worth trying, the likeliest and least far-fetched first. */

import type { CandidateEdit } from "../../model/results/experiments.js";
import { EVIDENT_FLAWS, type Flaw } from "../../model/source/flaws.js";
import type { Replacement, Suggestion, SyntaxNode } from "../../model/source/syntax.js";
import * as branches from "./branches.js";
import * as conditions from "./conditions.js";
import * as expressions from "./expressions.js";
import { bodyOf, isLoop } from "./layout.js";
import * as moves from "./moves.js";
import * as names from "./names.js";
import {
  conditionAround,
  type EditContext,
  type EditOperator,
  nameOfFunction,
} from "./operator.js";
import * as order from "./order.js";
import * as statements from "./statements.js";
import * as strings from "./strings.js";
import * as values from "./values.js";

/** Beyond this, a piece of a line is no easier to take in than the line. */
const LONGEST_PIECE = 40;

const ofLanguage: EditOperator = (node, { editSyntax, functions }) => {
  const ownFunctions = functions.flatMap((each) => nameOfFunction(each) ?? []);
  return editSyntax.ownOperators.flatMap((operator) => operator(node, ownFunctions) ?? []);
};

const TIERS: EditOperator[][] = [
  [
    strings.closeWording,
    statements.printedPrompt,
    conditions.comparesAsStatement,
    conditions.halfComparison,
    names.misspeltInitialiser,
    ofLanguage,
  ],
  [
    names.missingSelf,
    expressions.rangeOffByOne,
    expressions.otherOperator,
    expressions.otherConstant,
    values.quotedValue,
    strings.otherString,
    values.exchangedParameters,
    order.swappedOperands,
    order.swappedKeys,
    order.backwards,
    order.ungrouped,
    values.wrongDimension,
    branches.checksOnce,
    branches.unchained,
    moves.elseAfterLoop,
    moves.returnsTooSoon,
    moves.movedOut,
    moves.movedIn,
    statements.droppedResult,
    names.notCalled,
    statements.printOrReturn,
    expressions.aliased,
  ],
  [
    names.otherName,
    names.relative,
    values.startsFromNumber,
    values.positionForItem,
    names.otherMember,
    order.swappedTests,
    conditions.comparesWhole,
    statements.missingReturn,
    statements.missingStep,
    statements.missingReset,
    expressions.droppedOperand,
    conditions.negated,
    strings.numberInText,
    expressions.hardCoded,
    order.exchangedPieces,
  ],
  [
    expressions.otherResult,
    expressions.offByOne,
    expressions.cutShort,
    conditions.missingConjunct,
    names.helperUnused,
    moves.reordered,
    statements.missingGuard,
    values.missingOperand,
    values.alreadyHeld,
    branches.missingUpdate,
    expressions.otherSign,
  ],
  [
    expressions.converted,
    statements.needless,
    moves.unconditional,
    strings.otherWording,
    values.emptyStart,
    branches.missingExit,
  ],
];

export function isEvident({ flaw }: Pick<CandidateEdit, "flaw">): boolean {
  return (EVIDENT_FLAWS as readonly Flaw[]).includes(flaw);
}

/** A lower tier is tried sooner. Evident flaws come first, whichever operator finds them. */
export function candidatesAt(
  nodes: SyntaxNode[],
  context: EditContext,
): { candidate: CandidateEdit; tier: number }[] {
  const seen = new Set<string>();
  const isNew = ({ node, changes }: Suggestion): boolean =>
    seen.size < seen.add(node.file.path + JSON.stringify(changes)).size;
  return TIERS.flatMap((operators, tier) =>
    operators
      .flatMap((operator) => nodes.flatMap((node) => operator(node, context)))
      .filter(isNew)
      .map((each) => ({ candidate: candidateOf(each), tier: isEvident(each) ? -1 : tier })),
  );
}

function candidateOf({ node, flaw, name, changes }: Suggestion): CandidateEdit {
  const { at } = node;
  const branch = conditionAround(node)?.parent;
  const body = bodyOf(branch);
  // What is moved or put in can matter to a case that never reached the old place.
  const affected =
    changes.length > 1 ? node.scope : node.kind === "function" ? node : node.statement;
  return {
    at,
    flaw,
    lines: linesOf([affected]),
    name: flaw === "value" ? pieceAround(node, changes) : name,
    edits: changes.map((change) => ({ ...change, at })),
    governs: branch && body.length > 0 ? { loop: isLoop(branch), lines: linesOf(body) } : undefined,
  };
}

function linesOf(nodes: SyntaxNode[]): CandidateEdit["lines"] {
  const [first, last] = [nodes[0] as SyntaxNode, nodes.at(-1) as SyntaxNode];
  return [first.at.line, last.file.lines[last.end] ?? last.at.line];
}

/** The smallest expression that holds all the changes, if it is short enough to quote. */
function pieceAround(node: SyntaxNode | undefined, changes: Replacement[]): string | undefined {
  if (!node || node.isStatement) return undefined;
  const holdsAll = changes.every(({ start, end }) => start >= node.start && end <= node.end);
  if (!holdsAll || node.kind === "token" || node.kind === "text")
    return pieceAround(node.parent, changes);
  return node.text.length <= LONGEST_PIECE && !/[\n`]/.test(node.text) ? node.text : undefined;
}
