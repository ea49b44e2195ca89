/** The closest pairs, and one of them side by side. */

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../../model/errors.js";
import type { SimilarPair } from "../../../model/results/similar.js";
import { isOnLine } from "../../../report/html/notes.js";
import { Source } from "../../../report/html/source.js";
import { readable } from "../../../support/characters.js";
import { Dialog } from "../controls.js";
import { ask } from "../state/api.js";
import { usePage } from "../state/use-marking.js";
import { useWork } from "../state/use-work.js";

const NO_PAIRS = "No two submissions share much code that is rare in the class.";
const PAIR_STEPS: Record<string, number> = { j: 1, k: -1 };
const MATCH_STEPS: Record<string, number> = { l: 1, h: -1, ArrowRight: 1, ArrowLeft: -1 };

export function SimilarDialog({ close }: { close(): void }): JSX.Element {
  const { assignment, students, hideNames } = usePage();
  const [pairs, setPairs] = useState<SimilarPair[] | string>("Comparing…");
  const [at, setAt] = useState({ pair: 0, match: 0 });
  useEffect(
    () => void ask("similar", { assignment }).then(setPairs, (error) => setPairs(messageOf(error))),
    [assignment],
  );
  const found = typeof pairs === "string" ? [] : pairs;
  const pair = found[at.pair];

  const labelOf = ({ students: names, earlier }: SimilarPair, side: 0 | 1): string =>
    side === 1 && earlier !== undefined
      ? readable(`${hideNames ? "A student" : names[1]}, in ${earlier}`)
      : (students.find(({ grade }) => grade.student === names[side])?.label ?? "");
  const onKey = (key: string): void => {
    const [down, on] = [PAIR_STEPS[key], MATCH_STEPS[key]];
    const count = pair?.fragments.length || 1;
    if (down && found[at.pair + down]) setAt({ pair: at.pair + down, match: 0 });
    if (on) setAt({ ...at, match: (at.match + on + count) % count });
  };
  return (
    <Dialog title="Similar pairs" press="g" size="full" close={close} onKey={onKey}>
      <p class="quiet">
        A lead for you to read: it proves nothing, and changes no grade. <kbd>j</kbd> <kbd>k</kbd>{" "}
        choose a pair, and <kbd>←</kbd> <kbd>→</kbd> a match.
      </p>
      {!pair && <p>{typeof pairs === "string" ? pairs : NO_PAIRS}</p>}
      {pair && (
        <div class="pairs">
          <ol>
            {found.map((each, index) => (
              <li key={index}>
                <button
                  type="button"
                  aria-pressed={index === at.pair}
                  onClick={() => setAt({ pair: index, match: 0 })}
                  ref={(element) =>
                    void (index === at.pair && element?.scrollIntoView({ block: "nearest" }))
                  }
                >
                  <strong class="number">{Math.round(each.similarity * 100)}%</strong>
                  <span>
                    {labelOf(each, 0)}
                    <br />
                    {labelOf(each, 1)}
                  </span>
                </button>
              </li>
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
  const { work, anonymise } = useWork(pair.students[side], side === 1 ? pair.earlier : undefined);
  const element = useRef<HTMLElement>(null);
  const ranges = pair.fragments.map((fragment) => fragment[side]);
  const chosen = work && ranges[match];
  useLayoutEffect(() => {
    if (chosen) element.current?.querySelector(".selected")?.scrollIntoView({ block: "start" });
  }, [chosen]);
  return (
    <section ref={element} aria-label={label}>
      <h3>{label}</h3>
      <div class="side">
        {work?.detail?.sources.map((source) => (
          <Source
            key={source.path}
            source={source}
            anonymise={anonymise}
            language={work.language}
            dress={(line) => ({
              classes: [
                ranges.some((range) => isOnLine(range, source.path, line)) && "flagged",
                isOnLine(chosen, source.path, line) && "selected",
              ],
            })}
          />
        ))}
      </div>
    </section>
  );
}
