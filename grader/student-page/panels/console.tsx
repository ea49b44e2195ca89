/** The Run panel: the program's dialogue, with a box at its prompt. */

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Line, MAX_TYPED_BYTES, NO_MORE_INPUT } from "../../model/running/dialogue.js";
import { Prose } from "../../report/html/text.js";
import { Screen } from "../../run/screen.js";
import type { Playing } from "../state/use-game.js";
import { tellEnding } from "./endings.js";
import { LineLink } from "./line-link.js";

const MOST_LINES = 1000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are a terminal's controls
const COLOUR_OR_CURSOR = /\x1b\[[\d;?]*[A-Za-z]|\x1bc/g;

interface Props {
  game: Playing;
  /** For an assignment whose program takes arguments. */
  argv?: { text: string; onChange(text: string): void };
  onRun(): void;
}

export function Console({ game, argv, onRun }: Props): JSX.Element {
  const { phase, events, ending, failure, stop } = game;
  const lines = useMemo(() => linesOf(events), [events]);
  const prompt = lines.at(-1)?.open ? lines.at(-1) : undefined;
  const told = ending && tellEnding(ending);
  const [box, foot] = [useRef<HTMLInputElement>(null), useRef<HTMLDivElement>(null)];
  const isLive = phase === "running" || phase === "waiting";
  useLayoutEffect(() => foot.current?.scrollIntoView({ block: "nearest" }), [foot, events, phase]);
  useLayoutEffect(() => {
    if (isLive) box.current?.focus();
    // The box is gone, and the keyboard is not to lose its place with it.
    else if (document.activeElement === box.current)
      box.current?.closest<HTMLElement>(".panel")?.focus();
  }, [box, isLive]);

  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }): void => {
    const { key, ctrlKey, metaKey, isComposing, currentTarget: input } = event;
    const isEnd = ctrlKey && key === "d";
    if (ctrlKey && key === "c" && input.selectionStart === input.selectionEnd) stop();
    if (!isEnd && (key !== "Enter" || ctrlKey || metaKey || isComposing)) return;
    event.preventDefault();
    if (phase !== "waiting") return;
    game.answer(isEnd ? NO_MORE_INPUT : input.value);
    input.value = "";
  };

  return (
    <div class="console" data-phase={phase}>
      {argv && (
        <label class="arguments">
          Arguments
          <input
            value={argv.text}
            spellcheck={false}
            onInput={({ currentTarget }) => argv.onChange(currentTarget.value)}
            onKeyDown={({ key }) => key === "Enter" && onRun()}
          />
        </label>
      )}
      {phase === "idle" ? (
        <p class="quiet">
          Press <b>Run</b> to play your own program here.
        </p>
      ) : (
        // A click anywhere in a label goes to its box, as on a terminal.
        <label class="screen">
          <span role="log">
            {lines.length > MOST_LINES && <span class="line quiet">⋮ earlier lines</span>}
            {lines.slice(-MOST_LINES, prompt && -1).map(({ text, typed }, index) => (
              <span key={index} class="line">
                {text}
                {typed !== undefined && <kbd>{typed}</kbd>}
              </span>
            ))}
          </span>
          <span class="line prompt">
            {prompt?.text}
            <input
              ref={box}
              hidden={!isLive}
              aria-label={prompt?.text.trim() || "Input for your program"}
              maxLength={MAX_TYPED_BYTES}
              spellcheck={false}
              autocomplete="off"
              autocapitalize="off"
              onKeyDown={onKeyDown}
            />
          </span>
        </label>
      )}
      <div class="foot" ref={foot} role="status">
        {told && (
          <p class={told.isFine ? "quiet" : "caveat"}>
            <Prose text={told.text} /> <LineLink at={told.at} />
          </p>
        )}
        {failure && <p class="caveat">Your program could not be run: {failure}</p>}
        {phase === "stopped" && <p class="quiet">You have stopped your program.</p>}
        {isLive && (
          <p class="progress quiet">
            {phase === "running" && <span class="spinner" />}
            <span>
              {phase === "running"
                ? "Running…"
                : "Type your answer, then Enter. Ctrl+D ends the input."}
            </span>
            <button type="button" onClick={stop}>
              Stop
            </button>
          </p>
        )}
      </div>
    </div>
  );
}

function linesOf(events: Playing["events"]): Line[] {
  const screen = new Screen();
  for (const event of events) {
    if (typeof event === "string") screen.write(event);
    else if ("typed" in event) {
      screen.type(event.typed, []);
      // The echo that a terminal would give.
      if (event.typed !== NO_MORE_INPUT) screen.write(`${event.typed}\n`);
    }
  }
  return screen.read().map((line) => ({ ...line, text: line.text.replace(COLOUR_OR_CURSOR, "") }));
}
