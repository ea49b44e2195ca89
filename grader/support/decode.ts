/** Text however an editor or a spreadsheet saved it. */

import {
  createSinglebyteEncoder,
  latin1fromString,
  latin1toString,
} from "@exodus/bytes/single-byte.js";
import { utf16fromStringLoose } from "@exodus/bytes/utf16.js";
import { attempt } from "./attempt.js";

type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1250" | "windows-1252";

const strictUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/**
 * Polish or Czech when it is read as Windows-1252: a symbol within a word, as in `³ódŸ`. `jschardet`
 * and `chardet` miss that in a program or a sheet, and take French or Spanish for Windows-1250.
 */
const CENTRAL_EUROPEAN = /[³¹Ÿ¯][a-zà-ÿ³¹]{2}|£[óu][a-z]|ø[áí]/;

/** Over bytes read as Latin-1: a sequence of UTF-8 beyond ASCII, or else a stray byte. */
const BEYOND_ASCII =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;
/** A Windows code page holds a pair such as É” by chance, but no Ã© and nothing longer. */
const SURELY_UTF8 =
  /[\xc2-\xc5\xce-\xd1][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/;

/** With any line ends made `\n`. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  const mixed = encoding.startsWith("windows") ? decodeMixed(bytes) : undefined;
  return (mixed ?? decodeBytes(bytes, encoding)).replace(/\r\n?/g, "\n");
}

export function decodeBytes(bytes: Uint8Array, encoding: Encoding = encodingOf(bytes)): string {
  // Streaming avoids a shortcut in some Node releases that reads Windows-1252 as Latin-1.
  return new TextDecoder(encoding).decode(bytes, { stream: encoding === "windows-1252" });
}

/** The name of a file, which is in Windows-1252 where it is not UTF-8. */
export function decodeName(bytes: Uint8Array): string {
  return decodeBytes(bytes, utf8Of(bytes) === undefined ? "windows-1252" : "utf-8");
}

/** Nothing, if the bytes are not UTF-8. A byte order mark is kept. */
export function utf8Of(bytes: Uint8Array): string | undefined {
  return attempt(() => strictUtf8.decode(bytes));
}

/** Writes text as `original` was saved: the same encoding, byte order mark and line ends. */
export function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const ended = decodeBytes(original).includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
  return encodeAs(original, ended);
}

/** Like `encodeLike`, but leaves line ends alone. */
export function encodeAs(original: Uint8Array, text: string): Uint8Array {
  const encoding = encodingOf(original);
  if (encoding.startsWith("windows")) {
    const bytes = attempt(() => createSinglebyteEncoder(encoding)(text));
    // Text that would not read back from a code page is not to be lost.
    return bytes && decodeBytes(bytes) === text ? bytes : new TextEncoder().encode(`\uFEFF${text}`);
  }
  const start = new TextDecoder(encoding, { ignoreBOM: true }).decode(original.subarray(0, 4));
  const marked = start.startsWith("\uFEFF") ? `\uFEFF${text}` : text;
  if (encoding === "utf-8") return new TextEncoder().encode(marked);
  return encoding === "utf-16le"
    ? utf16fromStringLoose(marked, "uint8-le")
    : utf16fromStringLoose(marked, "uint8-be");
}

function encodingOf(bytes: Uint8Array): Encoding {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  if (utf8Of(bytes) !== undefined) return "utf-8";
  return CENTRAL_EUROPEAN.test(decodeBytes(bytes, "windows-1252"))
    ? "windows-1250"
    : "windows-1252";
}

/** Reads UTF-8 that has a few pasted bytes of Windows-1252. Nothing, if it shows no UTF-8. */
function decodeMixed(bytes: Uint8Array): string | undefined {
  const latin1 = latin1toString(bytes);
  if (!SURELY_UTF8.test(latin1)) return undefined;
  return latin1
    .replace(/^\xef\xbb\xbf/, "")
    .replace(BEYOND_ASCII, (piece) => decodeName(latin1fromString(piece)));
}
