/** Values that are bolder than nearby ones: mixed from several cases, within the range that those span. */

import type { ByLanguage } from "../../model/course/case.js";
import type { Literal } from "../../model/values/expected.js";
import { isNumeric, membersOf, textValue } from "../../model/values/value.js";
import { unique } from "../../support/collections.js";
import { NearbyValues } from "./nearby-values.js";

const NUMBER = /(?<![\w."'])-?\d+(?![\w."'])/g;

export class MixedValues extends NearbyValues {
  override readonly boldness = 0.7;

  override args(args: Literal[], peers: Literal[][]): Literal[] {
    const neighbours = args.flatMap(leavesOf);
    return args.map((value, index) => {
      const others = peers.flatMap((other) => other[index] ?? []);
      return this.random() < 0.25 && args.length > 1
        ? value
        : this.mixed(this.pick([value, value, ...others]), others, neighbours);
    });
  }

  /** A few of its numbers change, in the same way for each language. */
  override source(source: ByLanguage, peers: string[]): ByLanguage {
    if (typeof source !== "string" || this.random() < 0.2) return super.source(source, peers);
    const numbersIn = (text: string): number[] => (text.match(NUMBER) ?? []).map(Number);
    const [own, seen] = [numbersIn(source), peers.flatMap(numbersIn)];
    const chosen = [0, 1, 2].map(() => this.indexIn(own));
    let index = 0;
    return source.replace(NUMBER, (old) =>
      chosen.includes(index++) ? String(this.between(seen, [...own, ...own])) : old,
    );
  }

  /** `others` stand in its place in other cases, and `neighbours` are what else its own case gives. */
  private mixed(value: Literal, others: Literal[], neighbours: Literal[]): Literal {
    const alike = others.filter(({ kind }) => kind === value.kind);
    if (isNumeric(value)) {
      const numbersOf = (all: Literal[]): number[] =>
        all.flatMap((it) => (isNumeric(it) ? Number(it.text) : []));
      const number = this.between(numbersOf([value, ...others]), numbersOf(neighbours));
      const text = value.kind === "int" ? String(Math.round(number)) : number.toFixed(1);
      return Math.abs(number) < 2 ** 50 ? { ...value, text } : value;
    }
    if (value.kind === "string")
      return textValue(
        this.mixedText(
          value.text,
          [...alike, ...neighbours].flatMap((it) => (it.kind === "string" ? it.text : [])),
          alike.length,
        ),
      );
    if ("entries" in value) {
      const members = alike.flatMap((it) =>
        "entries" in it ? it.entries.map((each) => each.value) : [],
      );
      return {
        ...value,
        entries: value.entries.map((it) => ({
          ...it,
          value: this.mixed(it.value, members, neighbours),
        })),
      };
    }
    if (!("items" in value) || value.kind === "set") return this.pick([value, ...alike]);
    const lists = [value, ...alike].map((it) => membersOf<Literal>(it));
    // A record or a row has a fixed length, and each of its places is of one kind.
    if (lists.every(({ length }) => length === value.items.length))
      return {
        ...value,
        items: value.items.map((item, at) =>
          this.mixed(
            item,
            lists.flatMap((list) => list[at] ?? []),
            neighbours,
          ),
        ),
      };
    const pool = lists.flat();
    const length = Math.round(
      this.between(
        lists.map((list) => list.length),
        [],
      ),
    );
    const items = Array.from({ length }, (_, at) => {
      const model = (this.random() < 0.5 && value.items[at]) || this.pick(pool);
      return this.random() < 0.5 ? model : this.mixed(model, pool, neighbours);
    });
    const isSorted = (list: readonly Literal[]): boolean =>
      list.every((it, at) => isNumeric(it) && !(numberOf(list[at - 1]) > numberOf(it)));
    return {
      ...value,
      items: lists.every(isSorted) ? items.sort((a, b) => numberOf(a) - numberOf(b)) : items,
    };
  }

  /** Often at one that the cases or the reference have, since that is where boundaries are. */
  private between(seen: number[], others: number[]): number {
    const [least, most] = [Math.min(...seen), Math.max(...seen)];
    const marks = [...seen, ...others, ...this.numbers].filter((it) => it >= least && it <= most);
    const [first, second] = [this.pick(marks), this.pick(marks)];
    const anywhere = first + (second - first) * this.random();
    const unit = this.pick(this.numbers) || 1;
    const near = [first - 1, first, first + 1];
    const number = this.pick([...near, anywhere, anywhere, unit * Math.round(anywhere / unit)]);
    // Cases with only round numbers may be avoiding a rounding that the handout leaves open.
    const grain = [100, 1].find((each) => seen.every((it) => it % each === 0));
    return Math.min(most, Math.max(least, grain ? grain * Math.round(number / grain) : number));
  }

  /** The first `count` of `texts` stand in its own place. A word that they repeat is one of a few that are allowed. */
  private mixedText(text: string, texts: string[], count: number): string {
    const own = texts.slice(0, count);
    const words = own.filter(({ length }) => length > 2);
    if (unique(words).length < 0.7 * words.length) return this.pick(own);
    // In texts of one form, such as times of day, each number keeps to its own range.
    const formOf = (each: string): string => each.replace(/\d+/g, "0");
    if (/\d\D+\d/.test(text) && own.every((each) => formOf(each) === formOf(text))) {
      let field = 0;
      return text.replace(/\d+/g, () => {
        const seen = own.map((each) => each.match(/\d+/g)?.[field] ?? "");
        field++;
        const width = Math.min(...seen.map(({ length }) => length));
        return String(this.between(seen.map(Number), [])).padStart(width, "0");
      });
    }
    const separator = own.some((each) => each.includes(" ")) ? " " : "";
    const [first, second] = [text, this.pick([text, ...own])].map((each) =>
      separator ? each.split(separator) : [...each],
    ) as [string[], string[]];
    const at = this.indexIn(first);
    const isAlike = (each: string): boolean =>
      /\d/.test(each) === /\d/.test(first[at] ?? "") &&
      /\p{L}/u.test(each) === /\p{L}/u.test(first[at] ?? "");
    const pieces = texts
      .flatMap((each) => (separator ? each.split(separator) : [...each]))
      .filter(isAlike);
    if (this.random() < 0.5 && own.some(({ length }) => length !== text.length))
      return [...first.slice(0, at + 1), ...second.slice(this.indexIn(second))].join(separator);
    return first.length === 0 ? text : first.with(at, this.pick(pieces) ?? "").join(separator);
  }
}

function numberOf(value: Literal | undefined): number {
  return value && isNumeric(value) ? Number(value.text) : Number.NaN;
}

function leavesOf(value: Literal): Literal[] {
  return "text" in value ? [value] : membersOf<Literal>(value).flatMap(leavesOf);
}
