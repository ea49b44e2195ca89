/** The analyser process: answers each question from its parent. */

import { startupSnapshot } from "node:v8";
import { messageOf } from "../../../model/errors.js";
import { TooDeep } from "../../../model/language.js";
import { tuneForShortRuns } from "../../../support/system/code-cache.js";
import { inspect, outline } from "./inspect.js";
import type { Question, Questions, Reply } from "./messages.js";
import { rehearsal } from "./rehearsal.js";
import { tokensOf } from "./tokens.js";

const QUESTIONS: Questions = { inspect, outline, tokens: tokensOf };

if (startupSnapshot.isBuildingSnapshot()) {
  answer({ topic: "outline", subject: rehearsal() });
  startupSnapshot.setDeserializeMainFunction(serve);
} else serve();

function answer({ topic, subject }: Question): Reply {
  try {
    return { answer: QUESTIONS[topic](subject as never) };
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
