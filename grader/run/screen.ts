import { NO_MORE_INPUT, type Origin, type SeenLine } from "../model/running/dialogue.js";
import type { Place } from "../model/source/place.js";

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these are a terminal's controls
const TOKEN = /\r|\n|\x1b\[(\d*)([GKJCDsu])|[^\r\n\x1b]+|\x1b/g;
const UNFINISHED_CONTROL = /\x1b(\[\d{0,6})?$/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: these are a terminal's controls

const FURTHEST_COLUMN = 10_000;

/**
 * Recovers the dialogue from a terminal's stream. It follows the cursor within a line, since input
 * libraries repaint as they echo, but never wraps, expands a tab or drops a trailing space. Any
 * other control is kept as text.
 */
export class Screen {
  private readonly lines: SeenLine[] = [];
  private text = "";
  private cursor = 0;
  private origins: Origin[] = [];
  private stack: Place[] = [];
  private promptLength?: number;
  private unfinished = "";
  /** The line that was last typed on, until its echo has passed. */
  private echoing?: SeenLine & { typed: string };
  private repainted = false;
  /**
   * The input has just ended, which closed the line. A line break of the program's adds nothing.
   */
  private closed = false;

  write(chunk: string): void {
    const text = this.unfinished + chunk;
    this.unfinished = UNFINISHED_CONTROL.exec(text)?.[0] ?? "";
    for (const [token, count, command] of text
      .slice(0, text.length - this.unfinished.length)
      .matchAll(TOKEN)) {
      if (token === "\n" && this.closed) this.closed = false;
      else if (token === "\n") this.breakLine();
      else if (token === "\r") this.cursor = 0;
      else if (command) this.control(command, Number(count));
      else this.put(token);
    }
  }

  /** What is written from now on comes from here. */
  setOrigin(stack: Place[]): void {
    this.stack = stack;
  }

  /** Records that `typed` is entered at the cursor, in answer to a read made from `stack`. */
  type(typed: string, stack: Place[]): void {
    this.dropMissingEcho();
    const origins = this.origins.length > 0 ? this.origins : [{ offset: 0, stack }];
    this.echoing = { text: this.text, typed, origins: [...origins] };
    this.lines.push(this.echoing);
    this.repainted = false;
    this.closed = typed === NO_MORE_INPUT;
    if (this.closed) this.startLine();
  }

  /** Records that the program reads input which is piped in, and so is not shown. */
  noteRead(): void {
    this.promptLength = this.text.length || undefined;
  }

  /** The dialogue so far. */
  read(): SeenLine[] {
    const rest = this.afterPrompt();
    const text = rest.text + this.unfinished;
    return text === "" ? [...this.lines] : [...this.lines, { ...rest, text, open: true }];
  }

  private put(text: string): void {
    this.closed = false;
    if (this.origins.at(-1)?.stack !== this.stack)
      this.origins.push({ offset: this.cursor, stack: this.stack });
    const atEnd = this.cursor === this.text.length;
    this.text = atEnd
      ? this.text + text
      : this.text.slice(0, this.cursor).padEnd(this.cursor) +
        text +
        this.text.slice(this.cursor + text.length);
    this.cursor += text.length;
  }

  private control(command: string, count: number): void {
    const steps = Math.max(count, 1);
    if (command === "G") this.cursor = Math.min(steps - 1, FURTHEST_COLUMN);
    else if (command === "C") this.cursor = Math.min(this.cursor + steps, FURTHEST_COLUMN);
    else if (command === "D") this.cursor = Math.max(this.cursor - steps, 0);
    else if (command === "K" || command === "J") {
      this.text = count === 0 ? this.text.slice(0, this.cursor) : "";
      this.repainted = true;
    }
  }

  private breakLine(): void {
    const { echoing, text } = this;
    const isEcho =
      echoing &&
      (text === echoing.text + echoing.typed || (this.repainted && text.endsWith(echoing.typed)));
    if (!isEcho) {
      const line = this.afterPrompt();
      this.lines.push({
        ...line,
        origins: line.origins.length > 0 ? line.origins : [{ offset: 0, stack: this.stack }],
      });
    }
    this.startLine();
  }

  private startLine(): void {
    this.text = "";
    this.cursor = 0;
    this.origins = [];
    this.promptLength = undefined;
    this.echoing = undefined;
  }

  /**
   * With echo switched off, what follows the input shares a line with its prompt, which is already
   * recorded.
   */
  private afterPrompt(): SeenLine {
    const prompt = this.echoing?.text ?? "";
    const skipped = this.text.startsWith(prompt) ? prompt.length : 0;
    const origins = this.origins.filter(({ offset }) => offset >= skipped);
    return {
      text: this.text.slice(skipped),
      origins: origins.map((origin) => ({ ...origin, offset: origin.offset - skipped })),
      ...(this.promptLength && { promptLength: this.promptLength }),
    };
  }

  private dropMissingEcho(): void {
    if (!this.echoing) return;
    ({ text: this.text, origins: this.origins } = this.afterPrompt());
    this.cursor = this.text.length;
  }
}
