import { expect, test } from "vitest";
import type { Grade } from "../../../model/results/grade.js";
import type { Entry, RubricItem } from "../../../model/results/marking.js";
import { Ledger } from "../../../score/marking/ledger.js";
import { Marking } from "../../../score/marking/marked.js";
import { PartEditor } from "./part-editor.js";
import type { NewEntry } from "./use-marking.js";

const item = (points: number): RubricItem => ({ id: String(points), text: "An item", points });
const toggle = (points: number) => (marker: PartEditor) => marker.toggle(item(points));
const make = (points: number) => (marker: PartEditor) => marker.changeItem(item(points));
const type = (points: number) => (marker: PartEditor) => marker.setPoints(points);

test.each<[string, number[], ((marker: PartEditor) => NewEntry)[], number | null]>([
  ["items that take off", [-3, -2], [toggle(-3), toggle(-2), toggle(-3)], 13],
  ["items that give", [2, 3], [toggle(2)], 2],
  ["one that takes off, made among those that give", [2, 3], [make(-1), toggle(2), toggle(-1)], 1],
  [
    "a first made item that gives, on full marks",
    [],
    [(marker) => marker.noItem(), make(2), make(-1), toggle(2)],
    2,
  ],
  ["an item after typed points", [-3, -2], [toggle(-3), type(15), toggle(-2)], 13],
  ["an item that is applied and taken off", [-3], [toggle(-3), toggle(-3)], null],
  ["the same, on full marks", [-3], [(marker) => marker.noItem(), toggle(-3), toggle(-3)], 15],
  [
    "typed points whose item is taken off",
    [-3, -2],
    [toggle(-3), type(15), toggle(-3), toggle(-2)],
    13,
  ],
])("%s", (_, listed, actions, score) => {
  const part = { id: "style", kind: "manual", maxScore: 15, rubric: listed.map(item) };
  const row = { grade: { student: "sam", parts: [part] } as Grade, work: "w" };
  const entries: Entry[] = [];
  const marking = () => new Marking(new Ledger(entries), new Map());
  for (const [index, act] of actions.entries()) {
    const step = act(
      new PartEditor({ marking: marking(), marker: "tess" }, row, row.grade.parts[0]),
    );
    entries.push({ ...step, after: step.after ?? [], by: "tess", at: "", id: String(index) });
  }
  expect(marking().apply(row.grade, "w").parts[0].score).toBe(score);
});

test("an item that two copies made under two ids is offered once, and changes as one", () => {
  const part = { id: "style", kind: "manual", maxScore: 15 };
  const row = { grade: { student: "sam", parts: [part] } as Grade, work: "w" };
  const entries: Entry[] = [];
  const marking = () => new Marking(new Ledger(entries), new Map());
  const act = (action: (marker: PartEditor) => NewEntry) => {
    const step = action(editor());
    entries.push({
      ...step,
      after: step.after ?? [],
      by: "tess",
      at: "",
      id: String(entries.length),
    });
  };
  const editor = () =>
    new PartEditor({ marking: marking(), marker: "tess" }, row, row.grade.parts[0]);
  for (const id of "ab") act((marker) => marker.changeItem({ id, text: "Too long", points: -1 }));
  act((marker) => marker.toggle({ id: "b", text: "Too long", points: -1 }));
  expect(editor().items).toHaveLength(1);
  act((marker) => marker.changeItem({ id: "a", text: "Too long", points: -3 }));
  expect([editor().items.length, marking().apply(row.grade, "w").parts[0].score]).toEqual([1, 12]);
});
