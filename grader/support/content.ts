import { isUtf8 } from "node:buffer";
import type { StoredFile } from "../model/files.js";
import type { Content } from "../model/values/expected.js";

export function contentOf(bytes: Buffer): Content {
  return isUtf8(bytes) && !bytes.includes(0)
    ? bytes.toString()
    : { base64: bytes.toString("base64") };
}

export function bytesOf(content: Content): Buffer {
  return typeof content === "string" ? Buffer.from(content) : Buffer.from(content.base64, "base64");
}

export function textFile(path: string, text: string): StoredFile {
  const bytes = Buffer.from(text);
  return { path, size: bytes.length, read: () => bytes };
}
