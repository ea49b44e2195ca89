/** Tells from the traced values what an edit to an expression would change, which spares most trials. */

import { isDialogue } from "../../model/course/case.js";
import { fails, passes, type Verdict } from "../../model/results/verdict.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { CRASH, type Datum, isEqual, isTrue, keyOf } from "../../model/values/datum.js";
import { getOrInsert, unique } from "../../support/collections.js";
import type { Candidate } from "../edits/candidate.js";
import { bodyOf, isExpression, isLoop, ownNodesOf } from "../source/nodes.js";
import type { Site } from "../values/site.js";

export interface Forecast {
  /** What is added to its cost, when edits are put in order. */
  doubt: number;
  /** The failing cases that it would change. */
  affected?: Verdict[];
  isSolved?: boolean;
}

/** The largest expression around a node whose values are all known. */
interface Whole {
  node: SyntaxNode;
  values: Datum[];
  /** How often each outcome has been foreseen, since edits that do the same need one trial. */
  seen: Map<string, number>;
}

const USELESS = { doubt: Number.POSITIVE_INFINITY };

export class Forecaster {
  private readonly wholes = new Map<SyntaxNode, Whole | undefined>();

  constructor(private readonly site: Site) {}

  forecast({ node, rewrite, isSolved, parts }: Candidate): Forecast {
    const { states, situation } = this.site;
    const whole = rewrite !== undefined && !parts && states.length > 0 && this.wholeAround(node);
    if (!whole) return { doubt: 0, isSolved };
    const expression = situation.reader.read(whole.node, {
      get: (each) => (each === node ? rewrite : situation.rewrites.get(each)),
    });
    const values = this.site.valuesOf(expression).map((value) => asUsed(value, whole.node));
    situation.charge(60);
    if (values.includes(undefined)) return { doubt: 0.3 };

    // After its first difference, a case goes a way that the trace does not show.
    const firsts = new Map<Verdict, number>();
    for (const [at, { verdict }] of states.entries())
      if (!firsts.has(verdict) && !isEqual(values[at], whole.values[at])) firsts.set(verdict, at);
    const affected = [...firsts].flatMap(([verdict, at]) =>
      fails(verdict) && values[at] !== CRASH ? verdict : [],
    );
    const isPartial = states.some(({ isSampled }) => isSampled);
    if (affected.length === 0) return isPartial && firsts.size === 0 ? { doubt: 3 } : USELESS;
    const key = values.map(keyOf).join();
    const repeats = whole.seen.get(key) ?? 0;
    whole.seen.set(key, repeats + 1);

    const verdicts = unique(states.map(({ verdict }) => verdict));
    const share = (some: Verdict[], test: (verdict: Verdict) => boolean): number =>
      some.filter(test).length / (verdicts.filter(test).length || 1);
    const crashes = [...firsts.values()].some((at) => values[at] === CRASH);
    // A dialogue shows nearly every step, so a change in one that passes will almost surely break it.
    const talks = verdicts.some(({ testCase }) => isDialogue(testCase));
    const disturbed = share([...firsts.keys()], passes);
    // A crash ends a trace before it can show much of what edits would do.
    const isCutShort = whole.values.includes(CRASH);
    // A condition that always goes the same way tests nothing.
    const isIdle =
      whole.node.role === "condition" &&
      !talks &&
      !isCutShort &&
      states.length > 3 &&
      unique(values).length === 1 &&
      !(values[0] === true && this.couldGoOn(whole.node.parent));
    const doubt =
      (isCutShort ? 0.3 : 1.5) * Math.log2(1 + repeats) +
      (crashes ? 4 : 0) +
      (isIdle ? 2.5 : 0) +
      (talks ? 3 * Math.ceil(disturbed) : 1.5 * disturbed) +
      1.5 * (1 - share(affected, fails)) -
      (talks ? 1.5 : 0.7);
    const isResult =
      whole.node.parent?.kind === "return" && states.every(({ needed }) => needed !== undefined);
    if (!isResult) return { doubt, affected };
    const right = states.flatMap(({ needed, verdict }, at) =>
      isEqual(values[at], needed, true) ? verdict : [],
    );
    const mended = right.filter(fails);
    if (right.length === states.length) return { doubt: 0, affected: mended, isSolved: true };
    const breaks = right.length - mended.length < verdicts.filter(passes).length;
    const isCloser = isCutShort || values.some((value) => typeof value === "object");
    if (mended.length === 0) return { doubt: doubt + (isCloser ? 1 : 3.5), affected };
    return { doubt: doubt + (breaks ? 2 : 0), affected: mended };
  }

  /** A trace ends where its loop did, so a longer loop holds all through it. It must not read past an end. */
  private couldGoOn(loop: SyntaxNode | undefined): boolean {
    const [first] = loop && isLoop(loop) ? bodyOf(loop) : [];
    const crashes = (node: SyntaxNode): boolean =>
      isExpression(node) && this.site.termOf(node).values.includes(CRASH);
    return first !== undefined && !ownNodesOf(first).some(crashes);
  }

  private wholeAround(node: SyntaxNode | undefined): Whole | undefined {
    if (!node || node.isStatement) return undefined;
    if (!isExpression(node))
      return /^(token|name|member|other)$/.test(node.kind)
        ? this.wholeAround(node.parent)
        : undefined;
    return getOrInsert(this.wholes, node, () => {
      const values = this.site.termOf(node).values.map((value) => asUsed(value, node));
      if (values.includes(undefined)) return undefined;
      return this.wholeAround(node.parent) ?? { node, values, seen: new Map() };
    });
  }
}

function asUsed(value: Datum, { role }: SyntaxNode): Datum {
  return role === "condition" && value !== CRASH && value !== undefined ? isTrue(value) : value;
}
