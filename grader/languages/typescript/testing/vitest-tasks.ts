import type { DeclaredTest } from "../../../model/running/tests.js";
import { testNamer } from "./reporting.js";

/** A test, a group or a file, as vitest has it. */
export interface Task {
  name: string;
  mode: string;
  tasks?: Task[];
  file: Task;
  location?: { line: number };
  result?: { state: string; errors?: VitestError[] };
}

/** A copy, in which the two values are text already. */
export interface VitestError {
  message?: string;
  expected?: string;
  actual?: string;
  stacks?: { file: string; line: number }[];
}

/** Each test of a file, in the order of declaration. */
export function testsIn(file: Task): Map<Task, DeclaredTest> {
  const tests = new Map<Task, DeclaredTest>();
  const nameOf = testNamer();
  const visit = (path: Task[], task: Task): void => {
    const own = [...path, task];
    if (task.tasks) for (const child of task.tasks) visit(own, child);
    else {
      const lines = own.flatMap(({ location }) => location?.line ?? []).reverse();
      tests.set(task, { name: nameOf(own.map(({ name }) => name)), lines });
    }
  };
  for (const task of file.tasks ?? []) visit([], task);
  return tests;
}
