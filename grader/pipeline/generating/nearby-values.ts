/** Values and code close to given ones, since the handout may say nothing of stranger ones. */

import type { ByLanguage } from "../../model/course/case.js";
import type { Literal } from "../../model/values/expected.js";
import { isNumeric, membersOf, textValue } from "../../model/values/value.js";
import { unique } from "../../support/collections.js";

const NUMBER_OR_TEXT = /"[^"\\\n]*"|'[^'\\\n]*'|(?<![\w.])\d+(?![\w.])/g;

export class NearbyValues {
  readonly random: () => number;
  /** How often a typed answer is changed. */
  readonly boldness: number = 0.25;
  /** Those in the reference's source, where its boundaries are. */
  protected readonly numbers: number[];

  constructor(random: () => number, source: string) {
    this.random = random;
    this.numbers = unique((source.match(/(?<![\w"{])\d{1,6}(?![\w"])/g) ?? []).map(Number));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.indexIn(items)] as Item;
  }

  indexIn({ length }: readonly unknown[]): number {
    return Math.floor(this.random() * length);
  }

  number(value: number): number {
    const base = this.numbers.length > 0 && this.random() < 0.5 ? this.pick(this.numbers) : value;
    const moved = base + this.pick([-1, 0, 1]);
    return value >= 0 ? Math.max(moved, 0) : moved;
  }

  /** Changes one argument. `peers` are the arguments of other calls of the same function. */
  args(args: Literal[], peers: Literal[][]): Literal[] {
    const index = this.indexIn(args);
    const value = args[index];
    if (value === undefined) return args;
    const others = peers.flatMap((other) => other[index] ?? []);
    // Lists that go together keep their lengths.
    const isCoupled =
      value.kind === "list" && args.filter(({ kind }) => kind === "list").length > 1;
    const borrows =
      !isCoupled && !isNumeric(value) && value.kind !== "string" && this.random() < 0.3;
    return args.with(
      index,
      borrows ? this.pick(others) : this.value(value, [...args, ...others].flatMap(textsIn)),
    );
  }

  /** Changes one number or string, in the same way for each language. */
  source(source: ByLanguage, peers: string[]): ByLanguage {
    const texts = typeof source === "string" ? [source] : Object.values(source);
    const literals = texts.map((text): string[] => text.match(NUMBER_OR_TEXT) ?? []);
    const [own = []] = literals;
    if (own.length === 0 || literals.some((other) => String(other) !== String(own))) return source;
    const index = this.indexIn(own);
    const old = own[index] as string;
    const strings = peers
      .flatMap((peer) => peer.match(NUMBER_OR_TEXT) ?? [])
      .filter((each) => !/^\d/.test(each));
    const fresh = /^\d/.test(old) ? String(this.number(Number(old))) : this.pick([old, ...strings]);
    const change = (text: string): string => {
      let seen = 0;
      return text.replace(NUMBER_OR_TEXT, (literal) => (seen++ === index ? fresh : literal));
    };
    if (typeof source === "string") return change(source);
    return Object.fromEntries(
      Object.entries(source).map(([language, text]) => [language, change(text)]),
    );
  }

  private value(value: Literal, texts: string[]): Literal {
    if (value.kind === "boolean") return { ...value, value: !value.value };
    if (value.kind === "string") return textValue(this.text(value.text, texts));
    if ("text" in value) {
      const near = this.number(Number(value.text));
      return value.kind === "float" || Number.isSafeInteger(near)
        ? { ...value, text: String(near) }
        : value;
    }
    if ("entries" in value) {
      const chosen = this.pick(value.entries);
      const entries = value.entries.map((entry) =>
        entry === chosen ? { ...entry, value: this.value(entry.value, texts) } : entry,
      );
      return { ...value, entries };
    }
    if (!("items" in value) || value.kind === "set") return value;
    const index = this.indexIn(value.items);
    return {
      ...value,
      items: value.items.map((item, at) => (at === index ? this.value(item, texts) : item)),
    };
  }

  /** It keeps its length, which other arguments may depend on. */
  private text(text: string, texts: string[]): string {
    const characters = [...text];
    if (text === "") return this.pick(texts);
    return characters.with(this.indexIn(characters), this.pick([...texts.join("")])).join("");
  }
}

function textsIn(value: Literal): string[] {
  if (value.kind === "string") return [value.text];
  const members =
    "entries" in value ? value.entries.map((entry) => entry.value) : membersOf<Literal>(value);
  return members.flatMap(textsIn);
}
