/** Blots the class's names out of what people wrote, while names are hidden. */

import type { Grade } from "../../model/results/grade.js";
import type { Anonymiser } from "../../report/html/text.js";
import { groupBy } from "../../support/collections.js";
import { plainLetters } from "../../support/words.js";
import { EVERYDAY_WORDS, isCapitalised, WORD } from "../vocabulary.js";

const MASK = "▒▒▒";
const EMAIL = /(?<![\w.+-])[\w.+-]+@[\w.-]+\.\w+/g;
/** What may stand between the words of one name. */
const JOINT = /^(?:['’._-]|,? )?$/;
/** In the grader's words: code, a quotation, or the text of an error. */
const QUOTED =
  /(`[^`]*`|"[^"]*"|“[^”]*”|(?<!\w)'[^']*'|(?<=(?:Error|Exception|fails|true here): ).*)/;
/** Fields of a result that are ids, or that the page shows as the grader's prose. */
const NOT_WRITING = /^(id|code|caseId|kind|status|unit|language|message|advice|hint|title)$/;

type Named = Pick<Grade, "student" | "lms">;

export class ClassNames {
  /** Each word of a name, and the logins that they make. */
  private readonly words = new Set<string>();
  /** Two words of one name, run together. */
  private readonly pairs = new Set<string>();
  private readonly caseless: string[];
  private readonly own = new Map<string, string[]>();
  private readonly vocabulary: Set<string>;

  /** `ofCourse` are texts of the assignment's own, which name nobody. */
  constructor(
    students: Named[],
    vocabulary: string[],
    private readonly ofCourse: string[] = [],
  ) {
    this.vocabulary = new Set([...vocabulary, ...EVERYDAY_WORDS]);
    const all = students.map(wordsOf);
    const bearers = groupBy(
      all.flatMap((own) => [...new Set(own)]),
      (word) => word,
    );
    for (const [index, { student }] of students.entries()) {
      // Such as the "student" of student-1, student-2 and so on.
      const own = (all[index] ?? []).filter(
        (word) => (bearers.get(word)?.length ?? 0) <= Math.max(3, students.length / 2),
      );
      this.own.set(student, own);
      // A short number is another student's by chance.
      for (const word of own.filter((each) => !/^\d{1,5}$/.test(each))) this.words.add(word);
      for (const word of own)
        for (const other of own.filter((each) => each !== word)) {
          this.pairs.add(word + other);
          if (word.length > 2) this.words.add(other.charAt(0) + word);
        }
    }
    this.caseless = [...this.words].filter((word) => /^\p{Lo}+$/u.test(word));
  }

  /** For text on `student`'s screen, where their own name is looked for harder. */
  anonymiser(student = ""): Anonymiser {
    // A student of an earlier term is not of the class.
    const own = this.own.get(student) ?? wordsOf({ student });
    const writing = (text: string): string =>
      this.ofCourse.includes(text) ? text : this.blot(text, own, () => false);
    const prose = (text: string): string =>
      text
        .split(QUOTED)
        .map((piece, index) => (index % 2 === 1 ? writing(piece) : this.blot(piece, own, isOurs)))
        .join("");
    return { writing, prose };
  }

  /** A message of ours may name a student by a login, which looks like one of its own words. */
  withoutLogins(text: string): string {
    return text.replace(/[\p{L}\p{N}_-]+/gu, (word) => (this.own.has(word) ? MASK : word));
  }

  private blot(given: string, own: string[], isSpared: (word: RegExpExecArray) => boolean): string {
    const text = given.replace(EMAIL, MASK);
    const words = [...text.matchAll(WORD)];
    let [shown, end] = ["", 0];
    for (const [index, word] of words.entries()) {
      if (word.index < end) continue;
      const run = [3, 2]
        .map((count) => words.slice(index, index + count))
        .find((some) => some.length > 1 && this.isFullName(some));
      if (!run && (isSpared(word) || !this.isName(word, own))) continue;
      shown += text.slice(end, word.index) + MASK;
      end = endOf(run?.at(-1) ?? word);
    }
    return shown + text.slice(end);
  }

  private isName({ 0: word, index, input }: RegExpExecArray, own: string[]): boolean {
    const folded = plainLetters(word);
    const isPlain = this.vocabulary.has(folded);
    if (own.includes(folded)) return !isPlain || isCapitalised(word);
    // Within a sentence, a capital marks a name.
    const isWithinSentence = (): boolean =>
      /[\p{L},] $/u.test(input.slice(Math.max(index - 2, 0), index));
    if (isPlain) return this.words.has(folded) && isCapitalised(word) && isWithinSentence();
    // Canvas runs a surname and a first name together.
    const names = own.filter((each) => !/\d/.test(each));
    const isFirstName = (name: string): boolean =>
      folded.length > 2 && name.length > folded.length + 2 && name.endsWith(folded);
    return (
      this.words.has(folded) ||
      this.pairs.has(folded) ||
      (names.length === 1 && names.some(isFirstName)) ||
      (/\p{Lo}/u.test(word) && this.caseless.some((name) => folded.includes(name)))
    );
  }

  /** Such as `Will Green`, `McDonald` or `O'Brien`, whose words may be plain by themselves. */
  private isFullName(run: RegExpExecArray[]): boolean {
    const joints = run
      .slice(1)
      .map((word, index) => word.input.slice(endOf(run[index] as RegExpExecArray), word.index));
    if (!joints.every((joint) => JOINT.test(joint))) return false;
    const words = run.map(([word]) => plainLetters(word));
    const joined = words.join("");
    const isOneWord = joints.every((joint) => /^['’]?$/.test(joint));
    if (this.pairs.has(joined)) return true;
    if (!isOneWord && !run.every(([word]) => /^\p{Lu}/u.test(word))) return false;
    return (
      (this.words.has(joined) && !this.vocabulary.has(joined)) ||
      this.words.has(words.toReversed().join(""))
    );
  }
}

/** A result, or a piece of one, for a view that shows its texts as they are. */
export function anonymised<Data>(data: Data, anonymiser: Anonymiser | undefined): Data {
  if (!anonymiser) return data;
  return JSON.parse(JSON.stringify(data), (key, value) => {
    if (typeof value !== "string" || NOT_WRITING.test(key)) return value;
    return /^(expected|actual|note)$/.test(key)
      ? anonymiser.prose(value)
      : anonymiser.writing(value);
  });
}

function wordsOf({ student, lms }: Named): string[] {
  const text = [student, lms?.name, lms?.id, lms?.email?.split("@")[0]].join(" ").normalize();
  const words = text.match(/\p{L}+(?:['’]\p{L}+)*|\p{N}{4,}/gu) ?? [];
  return words
    .flatMap((word) => [word.replace(/['’]/g, ""), ...(word.match(WORD) ?? [])])
    .map(plainLetters)
    .filter((word, index, all) => word.length > 1 && all.indexOf(word) === index);
}

/** A word on its own in small letters, or at the start of a sentence. */
function isOurs(word: RegExpExecArray): boolean {
  const [before, after] = [word.input.slice(0, word.index), word.input.slice(endOf(word))];
  if (!/(^|[\s(])$/.test(before.slice(-1)) || !/^([.,:;?)]*(\s|$)|'s|-\p{Ll})/u.test(after))
    return false;
  return /^[a-z]+$/.test(word[0]) || (isCapitalised(word[0]) && /(^|[.?:] )$/.test(before));
}

function endOf(word: RegExpExecArray): number {
  return word.index + word[0].length;
}
