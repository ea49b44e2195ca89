import type { JSX } from "preact";
import type { Finding } from "../../model/results/finding.js";
import type { Grade } from "../../model/results/grade.js";
import { formatPlace, type Place } from "../../model/source/place.js";
import { visible } from "../../support/characters.js";
import { Dialogue, Difference, TraceTable } from "./evidence.js";
import { Cost } from "./notes.js";
import { Prose } from "./text.js";

interface Props {
  grade: Grade;
  /** The id of a line's element, where the page shows that line. */
  idOf?(place: Place): string | undefined;
  /** Each dialogue is shown without being asked for. */
  unfolded?: boolean;
}

export function Findings(props: Props): JSX.Element {
  return (
    <ol class="findings">
      {props.grade.findings.map((finding, index) => (
        <FindingCard key={index} finding={finding} number={index + 1} {...props} />
      ))}
    </ol>
  );
}

export function Legend(): JSX.Element {
  return (
    <p class="legend quiet">
      <code>«…»</code> is what the check typed. <code>␣</code> is a space. <code>‹U+00A0›</code> is
      a character that cannot be seen. <code>•••••••••</code> stands for a student number, which
      reports never show.
    </p>
  );
}

type CardProps = Props & { finding: Finding; number: number };

function FindingCard({ finding, number, grade, idOf, unfolded }: CardProps): JSX.Element {
  const { message, advice, hint, evidence } = finding;
  const { detail } = grade;
  const isQuoted = ({ caseId }: { caseId: string }): boolean => caseId === evidence?.caseId;
  const transcript = detail?.transcripts.find(isQuoted);
  const trace = detail?.traces
    ?.filter(isQuoted)
    .find(({ at }) => !at || at.line === (finding.line ?? 0));
  return (
    <li>
      <p>
        <b class="badge">{number}</b>{" "}
        <strong>
          <Prose text={message} />
        </strong>{" "}
        <Cost cost={finding.cost} />
      </p>
      <Quotation finding={finding} idOf={idOf} />
      {evidence && <Difference evidence={evidence} />}
      {advice && (
        <p>
          <Prose text={advice} />
        </p>
      )}
      {hint && (
        <p>
          Hint: <Prose text={hint} />
        </p>
      )}
      {transcript && (
        <details open={unfolded}>
          <summary>The whole dialogue</summary>
          <Dialogue rows={transcript.rows} />
        </details>
      )}
      {trace && (
        <details>
          <summary>The lines that ran</summary>
          <TraceTable rows={trace.rows} />
        </details>
      )}
    </li>
  );
}

function Quotation({ finding, idOf }: Pick<CardProps, "finding" | "idOf">): JSX.Element | null {
  const { file, line, source } = finding;
  if (file === undefined) return null;
  const place = visible(formatPlace({ file, line }));
  const id = line === undefined ? undefined : idOf?.({ file, line });
  return (
    <p class="quotation">
      {id ? <a href={`#${id}`}>{place}</a> : <span class="quiet">{place}</span>}{" "}
      {source && <code>{visible(source.replaceAll("\t", " "))}</code>}
    </p>
  );
}
