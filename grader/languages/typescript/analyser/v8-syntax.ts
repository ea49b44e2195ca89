/** V8 has the last word on what is JavaScript. TypeScript's parser is both stricter and laxer. */

import { compileFunction } from "node:vm";
import { messageOf } from "../../../model/errors.js";
import { SCRIPT_PARAMETERS } from "../wrapper.js";

export interface Refusal {
  message: string;
  line: number;
}

const HTML_COMMENT = /<!--|(?<=(?:^|\*\/)[ \t]*)-->/gm;

/** Why Node would not run this text as a script, if it would not. */
export function refusalOf(script: string): Refusal | undefined {
  try {
    compileFunction(script, SCRIPT_PARAMETERS, { filename: "script" });
    return undefined;
  } catch (error) {
    const [, line = 1, source = ""] =
      /^script:(\d+)\n(.*)/.exec((error as Error).stack ?? "") ?? [];
    const message = /\bawait\s+[\w($]/.test(source)
      ? "'await' works only inside an async function"
      : messageOf(error);
    return { message: `${message}.`, line: Number(line) };
  }
}

/**
 * Respells the `<!--` and `-->` comments of a valid script as `//`, which TypeScript can read.
 * Every offset stays as it is.
 */
export function withoutHtmlComments(script: string): string {
  return script.replace(HTML_COMMENT, (mark: string, offset: number) => {
    const [before, after] = [script.slice(0, offset), script.slice(offset + 2)];
    // A stray # is harmless in a string, a pattern or another comment.
    const isCode = refusalOf(`${before}${mark.slice(0, 2)}#${after}`) !== undefined;
    // `/* … */ --> 0` is a comment only at the start of a line, where it can be nothing else.
    const isOperator = mark === "-->" && refusalOf(`${before}--> )${after}`) !== undefined;
    return isCode && !isOperator ? `//${mark.slice(2)}` : mark;
  });
}
