import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Entry } from "../../model/results/marking.js";
import { folderWith } from "../../testing/folders.js";
import { copyJournals, readJournals, saveEntry } from "./journal.js";

const entry = (id: string): Entry => ({
  kind: "comment",
  student: "zoë",
  comment: id,
  text: "Bien ❤️",
  by: "tess",
  at: "",
  id,
  after: [],
});
const [ONE, TWO] = ["1", "2"].map((id) => JSON.stringify(entry(id)));

test.each([
  ["CRLF and a byte order mark", `\ufeff${ONE}\r\n\r\n${TWO}\r\n`],
  ["UTF-16", Buffer.from(`\ufeff${ONE}\n${TWO}\n`, "utf16le")],
  ["no last line break", `${ONE}\n${TWO}`],
  ["a last line cut short", `${ONE}\n${TWO}\n${ONE.slice(0, 30)}`],
  ["a conflict in git", `<<<<<<< HEAD\n${ONE}\n=======\n${TWO}\n>>>>>>> theirs\n`],
])("a journal with %s is read whole, and outlives an older copy of itself", (_, saved) => {
  const folder = folderWith({ "tess.jsonl": saved });
  expect(readJournals(folder)).toEqual({ entries: ["1", "2"].map(entry), problems: [] });
  saveEntry(folder, entry("3"));
  copyJournals(folder, folder);
  writeFileSync(join(folder, "tess.jsonl"), ONE);
  const { entries, problems } = readJournals(folder);
  expect([entries.map(({ id }) => id).sort(), problems]).toEqual([["1", "2", "3"], []]);
});

test.each([
  ["{ oops", "is not JSON"],
  [TWO.replace('"text":"Bien ❤️"', '"text":3'), "at text"],
  ['{"version":2}', "newer release"],
])("the line %s is named", (line, cause) => {
  const folder = folderWith({ "tess (conflicted copy).jsonl": `${ONE}\n${line}\n` });
  const { entries, problems } = readJournals(folder);
  expect(entries).toHaveLength(1);
  expect(problems).toEqual([
    expect.stringContaining(`${join(folder, "tess (conflicted copy).jsonl")}:2: `),
  ]);
  expect(problems[0]).toContain(cause);
});

test("a last line that was damaged by hand is named and kept, though no line break ends it", () => {
  const damaged = TWO.replace('"text":', '"text"');
  const folder = folderWith({ "tess.jsonl": `${ONE}\n${damaged}` });
  expect(readJournals(folder).problems).toEqual([expect.stringContaining("tess.jsonl:2: ")]);
  saveEntry(folder, entry("3"));
  expect(readFileSync(join(folder, "tess.jsonl"), "utf8")).toContain(damaged);
});
