import type { Untested } from "../../model/course/assignment.js";
import type { Action, Case, Step } from "../../model/course/case.js";
import { INTERRUPT, type Line, NO_MORE_INPUT, typedIn } from "../../model/running/dialogue.js";
import type { HelperCall } from "../../model/running/observation.js";
import { type Literal, literalOf } from "../../model/values/expected.js";
import { showAction } from "../../model/values/show.js";
import type { Work } from "../../model/work.js";
import { groupBy, unique } from "../../support/collections.js";
import type { NearbyValues } from "./nearby-values.js";
import { blankCase, type TaskRun } from "./perform.js";

const LONGEST_GAME = 30;

/** Makes up runs in the manner of an assignment's cases. */
export class CaseGenerator {
  private readonly work: Work;
  private readonly near: NearbyValues;
  private readonly answers: Map<string, Line[]>;
  private readonly stubValues = new Map<string, Literal[]>();

  /** `examples` show what is typed at each prompt. */
  constructor(work: Work, near: NearbyValues, examples: Case[]) {
    this.work = work;
    this.near = near;
    const lines = examples.flatMap(({ steps }) => steps).flatMap(({ transcript }) => transcript);
    this.answers = groupBy(
      lines.filter(({ typed }) => typed !== undefined && typed !== INTERRUPT),
      ({ text }) => promptKey(text),
    );
  }

  learnStubs(calls: HelperCall[]): void {
    for (const [name, own] of groupBy(calls, (call) => call.name)) {
      const results = own.flatMap(({ result }) => literalOf(result) ?? []);
      this.stubValues.set(name, results);
    }
  }

  vary(models: Case[]): TaskRun {
    const {
      file,
      part,
      steps: old,
      slips,
      ignore,
      given,
      stubs: oldStubs,
    } = this.near.pick(models);
    const peers = models.flatMap((model) => model.steps);
    const steps = this.varySteps(old, peers);
    const stubs = this.chooseStubs(oldStubs);
    const testCase = blankCase(this.work.assignment, steps, {
      file,
      part,
      slips,
      ignore,
      given,
      stubs,
    });
    const secrets = [...Object.values(stubs).flat(), ...steps.flatMap(argumentsOf)];
    // Some players aim straight at the secret, and some wander.
    const aim = this.near.pick([0.05, 0.2, 0.6]);
    const seed = Math.floor(this.near.random() * 1e6);
    return { testCase, seed, answer: ({ dialogue }) => this.answer(dialogue(), secrets, aim) };
  }

  /** Changes one step, and in a session may also add one from another. */
  private varySteps(steps: Step[], peers: Step[]): Step[] {
    const { near } = this;
    const later = peers.filter((peer) => peer !== steps[0]);
    const grown =
      steps.length > 1 && near.random() < 0.6
        ? steps.toSpliced(1 + near.indexIn(steps), 0, near.pick(later))
        : steps;
    const chosen = near.indexIn(grown);
    return grown.map((step, index) => {
      const action =
        index === chosen || near.random() < 0.2 ? this.varyAction(step.action, peers) : step.action;
      return {
        ...step,
        action,
        transcript: step.transcript.filter(({ matcher, typed }) => matcher && !typed),
      };
    });
  }

  private varyAction(action: Action, peers: Step[]): Action {
    if (action.kind === "call") {
      const same = peers.filter(
        (peer) => peer.action.kind === "call" && peer.action.name === action.name,
      );
      return { ...action, args: this.near.args(action.args, same.map(argumentsOf)) };
    }
    if (action.kind !== "run") return action;
    const sources = peers.flatMap((peer) => showAction(peer.action, this.work.language) ?? []);
    return { ...action, source: this.near.source(action.source, sources) };
  }

  private chooseStubs(old: Case["stubs"]): Case["stubs"] {
    const { near } = this;
    const choose = (name: string, kept: Literal[]): Literal[] =>
      Array.from({ length: kept.length > 1 ? 6 : 1 }, () =>
        near.pick(near.random() < 0.5 ? kept : (this.valuesOf(name) ?? kept)),
      );
    // A helper is left to chance until it has shown what it gives. A library's stubs always stay.
    const usable = Object.entries(old).filter(
      ([name]) => name.includes(".") || this.valuesOf(name),
    );
    return Object.fromEntries(usable.map(([name, kept]) => [name, choose(name, kept)]));
  }

  private valuesOf(name: string): Literal[] | undefined {
    const spellings = this.work.language.dialect.spellings(name);
    return spellings.map((spelt) => this.stubValues.get(spelt)).find((values) => values?.length);
  }

  private answer(dialogue: Line[], secrets: Literal[], aim: number): string | undefined {
    const { near } = this;
    if (typedIn(dialogue).length >= LONGEST_GAME || typedIn(dialogue).includes(NO_MORE_INPUT))
      return undefined;
    const prompt = dialogue.at(-1)?.open ? (dialogue.at(-1)?.text ?? "") : "";
    const usual = typedIn(this.answers.get(promptKey(prompt)) ?? [...this.answers.values()].flat());
    if (usual.length === 0) return undefined;
    const aimed = secrets
      .flatMap(answersFrom)
      .filter((answer) => usual.some((known) => kindOf(known) === kindOf(answer)));
    for (let attempt = 0; attempt < 20; attempt++) {
      const typed =
        aimed.length > 0 && near.random() < aim
          ? near.pick(aimed)
          : this.nearAnswer(near.pick(usual));
      if (!isUntested([...dialogue, { text: prompt, typed }], this.work.assignment.untested))
        return typed;
    }
    return undefined;
  }

  private nearAnswer(answer: string): string {
    if (this.near.random() > this.near.boldness) return answer;
    if (kindOf(answer) === "number") return String(this.near.number(Number(answer)));
    return /^[a-z]$/.test(answer) ? this.near.pick([..."abcdefghijklmnopqrstuvwxyz"]) : answer;
  }
}

/** Whether a dialogue holds an answer of which the handout says nothing. */
export function isUntested(transcript: Line[], rules: Untested[]): boolean {
  return rules.some(({ prompt, typed, repeated }) => {
    if (prompt === undefined && typed === undefined && !repeated) return false;
    const lines = transcript.filter(({ text }) => new RegExp(prompt ?? "").test(text));
    const answers = typedIn(lines).filter((answer) =>
      new RegExp(`^(?:${typed ?? ".*"})$`).test(answer),
    );
    return repeated ? unique(answers).length < answers.length : answers.length > 0;
  });
}

function argumentsOf({ action }: Step): Literal[] {
  return action.kind === "call" ? action.args : [];
}

function promptKey(prompt: string): string {
  return prompt.replace(/\d+/g, "0");
}

function kindOf(answer: string): "number" | "character" | "text" {
  return /^-?\d+$/.test(answer) ? "number" : [...answer].length === 1 ? "character" : "text";
}

/** What a player who knew this value might type. */
function answersFrom(value: Literal): string[] {
  if (value.kind === "int") return [0, 0, -1, 1].map((step) => String(Number(value.text) + step));
  const pieces = "items" in value ? value.items : [value];
  const text = pieces.map((piece) => (piece.kind === "string" ? piece.text : "\0")).join("");
  return /\p{Cc}/u.test(text)
    ? []
    : [text, ...[...text].filter((character) => /\p{L}/u.test(character))];
}
