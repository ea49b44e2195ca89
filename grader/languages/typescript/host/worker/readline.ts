/** Node's `readline`, as it behaves on the terminal that programs are graded on. */

import { EventEmitter } from "events";
import { once } from "../../../../support/once.js";
import { current } from "../task/running-task.js";
import { completed, facts, leave } from "./partial.js";
import { ownProcess } from "./process.js";
import { eventsOf, stdin } from "./stdin.js";

interface Options {
  input: unknown;
  output?: { write(text: string): void };
  prompt?: string;
  terminal?: boolean;
}

/** Its classes are laid out as Node's are, since `task/input-libraries.ts` hooks both. */
class BaseInterface extends EventEmitter {
  readonly input = stdin;
  readonly output: Options["output"];
  readonly terminal: boolean;
  closed = false;
  #prompt = "";
  #question?: { answer(line: string): void; promptBefore: string };

  constructor({ input, output, prompt = "> ", terminal }: Options) {
    super();
    const { stdout, stderr } = ownProcess();
    if (input !== stdin || (output && output !== stdout && output !== stderr))
      leave("`readline` on anything but the keyboard and the screen");
    this.output = output;
    this.terminal = terminal ?? (output !== undefined && !current.isPiped);
    let unfinished = "";
    const onData = (chunk: unknown): void => {
      // Each of them would echo each key.
      if (this.terminal && stdin.listenerCount("data") > 1)
        leave("two `readline` interfaces that are open at once");
      const text = String(chunk);
      if (text.endsWith("\n")) this.#takeLine(text.replace(/\r?\n$/, ""));
      else unfinished = text;
    };
    const onEnd = (): void => {
      // It answers no question.
      if (unfinished) this.emit("line", unfinished);
      this.close();
    };
    stdin.on("data", onData).on("end", onEnd).resume();
    this.once("close", () => stdin.off("data", onData).off("end", onEnd));
    this.setPrompt(prompt);
  }

  setPrompt(text: string): void {
    this.#prompt = text;
  }

  getPrompt(): string {
    return this.#prompt;
  }

  prompt(): void {
    if (this.closed) leave("a `prompt` after `close`");
    stdin.resume();
    this.output?.write(this.#prompt);
  }

  pause(): this {
    stdin.pause();
    return this;
  }

  resume(): this {
    stdin.resume();
    return this;
  }

  close(): void {
    if (this.closed) return;
    stdin.pause();
    this.closed = true;
    this.emit("close");
  }

  [Symbol.asyncIterator](): AsyncIterator<unknown> {
    return eventsOf(this, "line", "close");
  }

  protected ask(query: string, answer: (line: string) => void): void {
    if (this.closed)
      throw Object.assign(new Error("readline was closed"), { code: "ERR_USE_AFTER_CLOSE" });
    // A second question only repeats the first.
    if (!this.#question) {
      this.#question = { answer, promptBefore: this.#prompt };
      this.setPrompt(query);
    }
    this.prompt();
  }

  #takeLine(line: string): void {
    const question = this.#question;
    if (!question) return void this.emit("line", line);
    this.#question = undefined;
    this.setPrompt(question.promptBefore);
    question.answer(line);
  }
}

class Interface extends BaseInterface {
  question(query: string, ...rest: unknown[]): void {
    const answer = rest.find((each) => typeof each === "function");
    if (answer) this.ask(query, answer as () => void);
  }
}

class PromisesInterface extends BaseInterface {
  question(query: string): Promise<string> {
    return new Promise((resolve) => {
      // Later releases reject the question.
      const onEnd = (): unknown =>
        facts.version.startsWith("v20.") || leave("a `question` that meets the end of the input");
      stdin.prependOnceListener("end", onEnd);
      this.ask(query, (line) => {
        stdin.off("end", onEnd);
        resolve(line);
      });
    });
  }
}

function moduleFor(Class: typeof Interface | typeof PromisesInterface): object {
  completed("Interface", Class.prototype, "readline's ");
  return {
    Interface: Class,
    createInterface: (first: Options, output?: Options["output"]) =>
      new Class(first && "input" in first ? first : { input: first, output }),
  };
}

export const readlinePromises = once(() =>
  completed("readline/promises", moduleFor(PromisesInterface)),
);

export const readline = once(() =>
  completed("readline", { ...moduleFor(Interface), promises: readlinePromises() }),
);
