import fc from "fast-check";
import { expect, test } from "vitest";
import { plainLine } from "../model/running/dialogue.js";
import { MARKER_END, markerStart } from "../model/running/protocol.js";
import { MarkerSplitter } from "./pty/markers.js";
import { Screen } from "./screen.js";

const WAIT = `${markerStart("token")}{"type":"wait","stack":[]}${MARKER_END}`;

/** Types "ab" at each wait. */
function interpret(chunks: string[]) {
  const [splitter, screen] = [new MarkerSplitter("token"), new Screen()];
  for (const piece of chunks.flatMap((chunk) => splitter.feed(chunk))) {
    if (typeof piece === "string") screen.write(piece);
    else screen.type("ab", []);
  }
  return screen.read().map(plainLine);
}

test.each([
  ["the terminal's echo", `? ${WAIT}ab\r\nok \r\n`],
  ["readline's echo", `\x1b[1G\x1b[0J? \x1b[3G${WAIT}ab\r\r\nok \r\n`],
  [
    "a repaint on each key",
    `? ${WAIT}\x1b[s\x1b[2K\x1b[0G? a\x1b[4G\x1b[s\x1b[2K\x1b[0G? ab\x1b[5G\r\nok \r\n`,
  ],
  ["no echo at all", `? ${WAIT}ok \r\n`],
])("the dialogue is the same with %s", (_, stream) => {
  expect(interpret([stream])).toEqual([{ text: "? ", typed: "ab" }, { text: "ok " }]);
});

test("tabs, long lines and colour codes are kept as they are", () => {
  const text = `a\tb${"c".repeat(200)}\x1b[31m`;
  expect(interpret([text])).toEqual([{ text, open: true }]);
});

test("any chunking of the same stream gives the same dialogue", () => {
  const piece = fc.constantFrom(
    "ab",
    "?",
    " ",
    "🟩",
    "\r",
    "\n",
    "\x1b",
    "[",
    "2",
    "\x1b[2K",
    "\x1b[3G",
    "\x1b[C",
    "\x1b[2D",
    "\x1b[J",
    "\x1b]tok",
    "\x07",
    WAIT,
  );
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 30 }),
      fc.infiniteStream(fc.integer({ min: 1, max: 6 })),
      (pieces, sizes) => {
        const stream = pieces.join("");
        const [characters, chunks] = [[...stream], [] as string[]];
        while (characters.length > 0)
          chunks.push(characters.splice(0, sizes.next().value).join(""));
        expect(interpret(chunks)).toEqual(interpret([stream]));
      },
    ),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 1000) },
  );
});
