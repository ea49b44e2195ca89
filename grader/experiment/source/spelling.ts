/** Writes an operation in a language, with brackets only where they are needed. */

import type { SyntaxNode } from "../../model/source/syntax.js";

/** The operators that bind most loosely come first. Most languages agree on these. */
const LEVELS = [
  /\b(if|lambda)\b|=>|\?|,/,
  /\bor\b|\|\|/,
  /\band\b|&&/,
  /^not\b/,
  /[<>=!]=|[<>]|\b(in|is)\b/,
  /[\w)\]"]\s*[-+]/,
  /(?<!\*)\*(?!\*)|[/%]/,
  /^[-!]|^await\b/,
  /\*\*/,
];
const TIGHTEST = LEVELS.length;
const COMPARING = 4;

function levelOf(text: string): number {
  if (!/[-+*/%<>=!?,|& ]/.test(text)) return TIGHTEST;
  let bare = text.replace(/"(\\.|[^"])*"|'(\\.|[^'])*'|`[^`]*`/g, "x");
  for (let before = ""; before !== bare; ) {
    before = bare;
    bare = bare.replace(/[([{][^()[\]{}]*[)\]}]/g, "x");
  }
  const level = LEVELS.findIndex((operators) => operators.test(bare));
  return level < 0 ? TIGHTEST : level;
}

/** How tightly something must bind to stand between these two texts, within an expression of that level. */
function levelBetween(before: string, after: string, outer: number): number {
  if (/^[.[(]/.test(after)) return TIGHTEST;
  if (/(^|[([,:]|\.\.\.)\s*$/.test(before) && /^\s*($|[)\],:])/.test(after)) return 0;
  const isLeftmost = /(^|[([,])\s*$/.test(before);
  return outer === TIGHTEST ? outer - 2 : outer + Number(!isLeftmost || outer === COMPARING);
}

const pieces = new Map<string, (string | { operand: number; level: number })[]>();

/** Gives a spelling such as `$1 + $2` with each operand's text in its place. */
export function spell(spelling: string, operands: string[], shown = operands): string {
  const parts =
    pieces.get(spelling) ??
    spelling.split(/\$(\d)/).map((part, index, all) => {
      const level = levelBetween(all[index - 1] ?? "", all[index + 1] ?? "", levelOf(spelling));
      return index % 2 === 0 ? part : { operand: Number(part) - 1, level };
    });
  pieces.set(spelling, parts);
  return parts
    .map((part) => {
      if (typeof part === "string") return part;
      const text = shown[part.operand] ?? "";
      return levelOf(operands[part.operand] ?? "") < part.level ? `(${text})` : text;
    })
    .join("");
}

/** Whether this text needs brackets to stand in the node's place. */
export function needsBrackets(text: string, { parent, start, end }: SyntaxNode): boolean {
  const isSign = parent?.kind === "other" && parent.text.startsWith("-");
  if (!parent || !(isSign || /^(binary|not|member|index|await)$/.test(parent.kind))) return false;
  const [before, after] = [
    parent.text.slice(0, start - parent.start),
    parent.text.slice(end - parent.start),
  ];
  return levelOf(text) < levelBetween(before, after, levelOf(parent.text));
}
