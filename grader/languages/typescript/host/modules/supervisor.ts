import type { ImportFact } from "../../../../model/source/outline.js";
import type { TaskHooks } from "../../code.js";
import type { Exports } from "./linking.js";

/** What differs between grading a program and playing it. */
export interface Supervisor {
  hooksFor(file: string): TaskHooks;
  /** May replace members of a provided helper before anything imports it. */
  onHelper?(exports: Exports): void;
  onLibrary?(name: string, library: object): void;
  /** Something is imported by a name that may not stand in the source. */
  onComputedImport?(from: string, load: Omit<ImportFact, "at">): void;
}

/** Lets a program do as it would with no hooks. */
export const UNSUPERVISED: Supervisor = {
  hooksFor: () => ({
    enter: () => true,
    abandon(error) {
      throw error;
    },
    unpack: (value) => value,
    literal: (text) => text,
    thrown: (error) => error,
    caught() {},
    checkLoop: () => 0,
  }),
};
