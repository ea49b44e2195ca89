import type { StoredFile } from "../model/files.js";
import type { Content } from "../model/values/expected.js";
import { utf8Of } from "./decode.js";

const encoder = new TextEncoder();

export function contentOf(bytes: Uint8Array): Content {
  const text = bytes.includes(0) ? undefined : utf8Of(bytes);
  return text ?? { base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

export function bytesOf(content: Content): Uint8Array {
  if (typeof content === "string") return encoder.encode(content);
  return Uint8Array.from(atob(content.base64), (character) => character.charCodeAt(0));
}

export function byteLength(text: string): number {
  return encoder.encode(text).length;
}

export function textFile(path: string, text: string): StoredFile {
  const bytes = encoder.encode(text);
  return { path, size: bytes.length, read: () => bytes };
}
