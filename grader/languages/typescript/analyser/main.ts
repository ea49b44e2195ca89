/** The analyser process: answers each question from its parent. */

import { startupSnapshot } from "node:v8";
import { messageOf } from "../../../model/errors.js";
import { TooDeep } from "../../../model/language.js";
import { tuneForShortRuns } from "../../../support/system/code-cache.js";
import { analyserOn } from "./inspect.js";
import type { Question, Reply } from "./messages.js";
import { nodeMachine } from "./node-machine.js";
import { rehearse } from "./rehearsal.js";

const analyser = analyserOn(nodeMachine);

if (startupSnapshot.isBuildingSnapshot()) {
  rehearse(analyser);
  startupSnapshot.setDeserializeMainFunction(serve);
} else serve();

function answer({ topic, subject }: Question): Reply {
  try {
    return { answer: analyser[topic](subject as never) };
  } catch (error) {
    if (error instanceof TooDeep) return { tooDeep: error.at };
    const overflowed = error instanceof RangeError && error.message.includes("call stack");
    const file = topic === "tokens" ? subject.path : (subject.entries[0] ?? "");
    return overflowed ? { tooDeep: { file, line: 1 } } : { failure: messageOf(error) };
  }
}

function serve(): void {
  tuneForShortRuns();
  process.on("message", (question: Question) => process.send?.(answer(question)));
}
