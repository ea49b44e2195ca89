import type { Job } from "../../../model/running/protocol.js";
import type { Code } from "../code.js";
import type { Keyboard } from "./input.js";
import { nextTurn } from "./turns.js";

/** Plain code in a warm host, for which several things can be done more cheaply. */
export function isShared({ isolation }: Job<Code>): boolean {
  return isolation === "reload";
}

/** Knows when a program has nothing left to do. */
export class Idleness {
  private waiter?: { resume(): void; mayAsk(): boolean };

  constructor(keyboard: Keyboard) {
    process.on("beforeExit", () => {
      const { waiter } = this;
      if (waiter && !(waiter.mayAsk() && keyboard.askIfListening())) nextTurn().then(waiter.resume);
    });
  }

  /** A program that listens to the keyboard is given input first, where `mayAsk` allows. */
  reached(job: Job<Code>, mayAsk: () => boolean): Promise<void> {
    // Plain code has only promises to wait for, and by the next turn they are all settled.
    if (isShared(job)) return nextTurn();
    return new Promise((resume) => {
      this.waiter = { resume, mayAsk };
    });
  }
}
