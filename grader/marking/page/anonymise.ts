/** Blots a student's name out of their work, while names are hidden. */

const MASK = "▒▒▒";
/** An email address, a number, or a word up to its next capital. */
const TOKENS = /[\w.+-]+@[\w.-]+\.\w+|\p{N}+|\p{Lu}?\p{Ll}+|\p{L}+/gu;

export type Anonymiser = (text: string) => string;

export function anonymiserFor(student: string): Anonymiser {
  const words = (student.match(/\p{L}{2,}|\p{N}{4,}/gu) ?? []).map((word) => word.toLowerCase());
  const logins = words.flatMap((word) =>
    words.flatMap((other) => (other === word ? [] : [other + word, other[0] + word])),
  );
  const names = new Set([...words, ...logins]);
  // Canvas runs a surname and a first name together.
  const isHalf = (token: string): boolean =>
    /^\p{Lu}\p{Ll}{2}/u.test(token) &&
    words.some(
      (word) => word.startsWith(token.toLowerCase()) || word.endsWith(token.toLowerCase()),
    );
  return (text) =>
    text.replace(TOKENS, (token) =>
      token.includes("@") || names.has(token.toLowerCase()) || isHalf(token) ? MASK : token,
    );
}

/** Every text in it, for what quotes the work. */
export function anonymised<Data>(data: Data, anonymise: Anonymiser | undefined): Data {
  if (!anonymise) return data;
  return JSON.parse(JSON.stringify(data), (_, value) =>
    typeof value === "string" ? anonymise(value) : value,
  );
}
