import { proxy, type Remote } from "comlink";
import { useRef, useState } from "preact/hooks";
import { messageOf } from "../../model/errors.js";
import type { Checked, Grader, Handed } from "../workers/grader.js";

export type StartedGrader = Promise<{ grader: Remote<Grader> }>;

interface CheckState {
  /** `searching`: the points are known, and the faulty line is being looked for. */
  phase: "idle" | "checking" | "searching";
  /** The latest, which stays while the next is worked out. */
  result?: Checked & { handed: Handed };
  failure?: string;
}

export interface Checks extends CheckState {
  check(handed: Handed): Promise<void>;
  stop(): void;
  forget(): void;
}

export function useCheck(started: StartedGrader): Checks {
  const [state, setState] = useState<CheckState>({ phase: "idle" });
  const latest = useRef(0);
  const callOff = (): number => {
    started.then(({ grader }) => grader.stop()).catch(() => {});
    return ++latest.current;
  };

  const check = async (handed: Handed): Promise<void> => {
    const own = callOff();
    let isOver = false;
    const show = (next: CheckState): void => {
      if (own === latest.current && !isOver) setState(next);
      isOver ||= next.phase === "idle";
    };
    setState(({ result }) => ({ phase: "checking", result }));
    try {
      const { grader } = await started;
      const onSettled = (checked: Checked): void =>
        show({ phase: "searching", result: { ...checked, handed } });
      const checked = await grader.check(handed, proxy(onSettled));
      show({ phase: "idle", result: { ...checked, handed } });
    } catch (error) {
      show({ phase: "idle", failure: messageOf(error) });
    }
  };
  return {
    ...state,
    check,
    stop() {
      callOff();
      setState(({ result }) => ({ phase: "idle", result }));
    },
    forget() {
      callOff();
      setState({ phase: "idle" });
    },
  };
}
