import { useRef, useState } from "preact/hooks";
import { messageOf } from "../../model/errors.js";
import type { Game, Replay } from "../../run/worker/play.js";
import type { Handed } from "../workers/grader.js";
import type { StartedGrader } from "./use-check.js";

interface GameState {
  phase: "idle" | "running" | "waiting" | "over" | "stopped";
  /** What has been shown so far. */
  events: Replay["events"];
  ending?: Replay["ending"];
  failure?: string;
}

export interface Playing extends GameState {
  /** The game goes on with these files, whatever is typed in the editor meanwhile. */
  start(handed: Handed, entry: string, argv: string[]): void;
  answer(typed: string): void;
  stop(): void;
  forget(): void;
}

const IDLE: GameState = { phase: "idle", events: [] };

export function useGame(started: StartedGrader): Playing {
  const [state, setState] = useState(IDLE);
  const session = useRef<{ handed: Handed; game: Game }>(undefined);

  const play = async (
    own: { handed: Handed; game: Game },
    shown: Replay["events"],
  ): Promise<void> => {
    session.current = own;
    const show = (next: GameState): void => void (session.current === own && setState(next));
    show({ phase: "running", events: shown });
    try {
      const { events, ending } = await (await started).grader.play(own.handed, own.game);
      // Its pauses since the last answer took no time, and are taken now.
      const answered = events.findLastIndex((event) => Object.hasOwn(Object(event), "typed"));
      for (const [index, event] of events.entries()) {
        if (index < answered || typeof event === "string" || !("seconds" in event)) continue;
        if (session.current !== own) return;
        show({ phase: "running", events: events.slice(0, index) });
        await new Promise((resume) => setTimeout(resume, event.seconds * 1000));
      }
      show({ phase: ending ? "over" : "waiting", events, ending });
    } catch (error) {
      show({ phase: "over", events: shown, failure: messageOf(error) });
    }
  };
  function end(): void {
    session.current = undefined;
  }

  return {
    ...state,
    start(handed, entry, argv) {
      const seed = 1 + Math.floor(Math.random() * 2 ** 30);
      void play({ handed, game: { entry, argv, seed, startedAt: Date.now(), answers: [] } }, []);
    },
    answer(typed) {
      if (!session.current) return;
      const { handed, game } = session.current;
      const answers = [...game.answers, { typed, at: Date.now() }];
      void play({ handed, game: { ...game, answers } }, [...state.events, { typed }]);
    },
    stop() {
      end();
      setState(({ events }) => ({ phase: "stopped", events }));
    },
    forget() {
      end();
      setState(IDLE);
    },
  };
}
