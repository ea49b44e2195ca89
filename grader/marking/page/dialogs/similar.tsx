/** The closest pairs, and one of them side by side. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LineRange } from "../../../model/results/marking.js";
import type { SimilarPair } from "../../../model/results/similar.js";
import { isOnLine } from "../../../report/html/notes.js";
import { Source } from "../../../report/html/source.js";
import { readable } from "../../../support/characters.js";
import { Anonymous, Choice, Dialog, KeyButton } from "../controls.js";
import { usePage } from "../state/use-marking.js";
import { useReply } from "../state/use-reply.js";

const NO_PAIRS = "No two submissions share much code that is rare in the class.";
const PAIR_STEPS: Record<string, number> = { j: 1, k: -1 };
const MATCH_STEPS: Record<string, number> = { l: 1, h: -1, ArrowRight: 1, ArrowLeft: -1 };

export function SimilarDialog({ close }: { close(): void }): JSX.Element {
  const { assignment, stamp, students, names } = usePage();
  const { reply: pairs, status } = useReply("similar", { assignment }, stamp);
  const [at, setAt] = useState({ pair: 0, match: 0 });
  const pair = pairs?.[at.pair];

  const labelOf = ({ students: two, earlier }: SimilarPair, side: 0 | 1): string =>
    side === 1 && earlier !== undefined
      ? readable(`${names ? "A student" : two[1]}, in ${earlier}`)
      : (students.find(({ grade }) => grade.student === two[side])?.label ?? "");
  const onKey = (key: string): void => {
    const [down, on] = [PAIR_STEPS[key], MATCH_STEPS[key]];
    const count = pair?.fragments.length || 1;
    if (down && pairs?.[at.pair + down]) setAt({ pair: at.pair + down, match: 0 });
    if (on) setAt({ ...at, match: (at.match + on + count) % count });
  };
  return (
    <Dialog title="Similar pairs" press="g" size="full" close={close} onKey={onKey}>
      <p class="quiet">A lead for you to read: it proves nothing, and changes no grade.</p>
      {!pair && <p>{pairs ? NO_PAIRS : status}</p>}
      {pair && (
        <p class="buttons key">
          <span class="flagged">Shared by these two</span>
          <span class="starter">Starter code, not counted</span>
          <span class="common">Common in the class, not counted</span>
          <span>Their own</span>
          <KeyButton press="←" onClick={() => onKey("ArrowLeft")}>
            Previous match
          </KeyButton>
          <KeyButton press="→" onClick={() => onKey("ArrowRight")}>
            Next match
          </KeyButton>
        </p>
      )}
      {pair && (
        <div class="pairs">
          <ol class="choices">
            {pairs.map((each, index) => (
              <Choice
                key={index}
                isChosen={index === at.pair}
                choose={() => setAt({ pair: index, match: 0 })}
              >
                <strong class="number">{Math.round(each.similarity * 100)}%</strong>
                <span>
                  {labelOf(each, 0)}
                  <br />
                  {labelOf(each, 1)}
                  {each.identical && (
                    <small class="effects quiet">The same code in {each.identical}</small>
                  )}
                </span>
              </Choice>
            ))}
          </ol>
          {([0, 1] as const).map((side) => (
            <Side
              key={`${at.pair} ${side}`}
              pair={pair}
              side={side}
              label={labelOf(pair, side)}
              match={at.match}
            />
          ))}
        </div>
      )}
    </Dialog>
  );
}

interface SideProps {
  pair: SimilarPair;
  side: 0 | 1;
  label: string;
  match: number;
}

function Side({ pair, side, label, match }: SideProps): JSX.Element {
  const { assignment, stamp } = usePage();
  const student = pair.students[side];
  const earlier = side === 1 ? pair.earlier : undefined;
  const { reply: work, status } = useReply("work", { assignment, student, earlier }, stamp);
  const element = useRef<HTMLElement>(null);
  const ranges = pair.fragments.map((fragment) => fragment[side]);
  const chosen = work && ranges[match];
  useLayoutEffect(() => {
    if (chosen) element.current?.querySelector(".matched")?.scrollIntoView({ block: "start" });
  }, [chosen]);
  const { starter, common } = pair.leftOut[side];
  const classesOf = (file: string, line: number): (string | false)[] => {
    const holds = (some: LineRange[]): boolean => some.some((range) => isOnLine(range, file, line));
    if (holds(starter)) return ["starter"];
    if (holds(ranges)) return ["flagged", isOnLine(chosen, file, line) && "matched"];
    return [holds(common) && "common"];
  };
  return (
    <section ref={element} aria-label={label}>
      <h3>{label}</h3>
      <div class="side">
        {!work && <p class="quiet">{status}</p>}
        <Anonymous student={student}>
          {work?.detail?.sources.map((source) => (
            <Source
              key={source.path}
              source={source}
              language={work.language}
              dress={(line) => ({ classes: classesOf(source.path, line) })}
            />
          ))}
        </Anonymous>
      </div>
    </section>
  );
}
