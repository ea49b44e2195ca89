import { expect, test } from "vitest";
import { decodeText, encodeLike } from "./decode.js";

const latin1 = (text: string) => Buffer.from(text, "latin1");

const SAVED: [string, Buffer, string][] = [
  ["UTF-8", Buffer.from("Zoë\n"), "Zoë\n"],
  ["UTF-8 with a byte order mark", Buffer.from("\uFEFFZoë\r\n"), "Zoë\n"],
  ["UTF-16", Buffer.from("\uFEFFZoë 🟩\r\n", "utf16le"), "Zoë 🟩\n"],
  ["big-endian UTF-16 with no mark", Buffer.from("Zoë\n", "utf16le").swap16(), "Zoë\n"],
  ["Windows-1252", latin1('print("Hélène\x92s año")\n'), 'print("Hélène’s año")\n'],
  ["Windows-1252 with symbols", latin1("10 m³, £xx.xx\\n¿qué?"), "10 m³, £xx.xx\\n¿qué?"],
  ["Polish in Windows-1250", latin1('print("\xb3\xf3d\x9f")\n'), 'print("łódź")\n'],
  ["Czech in Windows-1250", latin1("Dvo\xf8\xe1k;\xc8apek\r\n"), "Dvořák;Čapek\n"],
];

test.each(SAVED)("%s is read, and written back as it was", (_, bytes, text) => {
  expect(decodeText(bytes)).toBe(text);
  expect(Buffer.from(encodeLike(bytes, text))).toEqual(bytes);
});

test("UTF-8 with a stray byte of Windows-1252 keeps both", () => {
  expect(decodeText(Buffer.concat([Buffer.from("🟩 é "), latin1("it\x92s")]))).toBe("🟩 é it’s");
});

test("text that the old encoding cannot hold is written as UTF-8", () => {
  expect(Buffer.from(encodeLike(latin1("Zoë"), "Zoë 日本"))).toEqual(Buffer.from("\uFEFFZoë 日本"));
});
