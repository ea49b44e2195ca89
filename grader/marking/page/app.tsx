/** One assignment's marking: the list of students, and the one who is open. */

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Entry } from "../../model/results/marking.js";
import type { View } from "../../report/html/view.js";
import { attempt } from "../../support/attempt.js";
import { holds } from "../../support/words.js";
import type { Session } from "../protocol.js";
import { HelpDialog } from "./dialogs/help.js";
import { ShareDialog } from "./dialogs/share.js";
import { SimilarDialog } from "./dialogs/similar.js";
import { Banners, Header } from "./header.js";
import { useKeys } from "./keys.js";
import { nextUnmarked, type Student, studentsOf } from "./state/roster.js";
import type { SaveQueue } from "./state/save-queue.js";
import { PageContext, useMarking } from "./state/use-marking.js";
import { fetchWork } from "./state/use-work.js";
import { StudentScreen } from "./student/student-screen.js";
import { type Filter, StudentList } from "./student-list.js";

const HIDES_NAMES = "grade hides names";
const CHANGES: Record<Entry["kind"], string> = {
  mark: "a mark",
  comment: "a comment",
  item: "a change to an item",
  direction: "a change to the way that a part counts",
  share: "the sharing out",
  undo: "an undo",
};

interface Props {
  session: Session;
  queue: SaveQueue;
  view: View & { assignment: string };
  go(view: View, replace?: boolean): void;
}

export function App({ session, queue, view, go }: Props): JSX.Element {
  const { assignment } = view;
  const state = useMarking(assignment, session.marker, queue);
  const { rows, marking, marker, record } = state;
  const [hideNames, setHideNames] = useState(
    attempt(() => localStorage.getItem(HIDES_NAMES)) === "true",
  );
  const [filter, setFilter] = useState<Filter>({ find: "", everyone: false });
  const [dialog, setDialog] = useState<"help" | "share" | "similar">();
  const [notice, setNotice] = useState<{ text: string; key: number }>();

  const students = useMemo(
    () => studentsOf(rows ?? [], marking.ledger, hideNames),
    [rows, marking, hideNames],
  );
  const share = students.filter((each) => each.marker === marker);
  const among = filter.everyone || filter.find !== "" || share.length === 0 ? students : share;
  const listed =
    filter.find === ""
      ? among
      : among.filter(({ label, progress }) => holds(`${label} ${progress}`, filter.find));
  const current = students.find(({ key }) => key === view.student);
  const index = listed.findIndex(({ key }) => key === view.student);
  const near = {
    previous: listed[index - 1],
    next: listed[index + 1],
    unmarked: nextUnmarked(listed, view.student),
  };

  // A new key starts the fading afresh, even for the same words.
  const say = (text: string): void => setNotice({ text, key: Math.random() });
  const open = (student: Student | undefined): void =>
    student && go({ assignment, student: student.key });
  const reverse = (verb: "Undid" | "Redid", target: Entry | undefined, change = target): void => {
    if (!target || !change) {
      say(`There is nothing to ${verb === "Undid" ? "undo" : "redo"}.`);
      return;
    }
    record({ kind: "undo", of: target.id });
    const student = students.find(
      ({ grade }) => "student" in change && grade.student === change.student,
    );
    if (student !== current) open(student);
    say(`${verb} ${CHANGES[change.kind]}${student ? ` for ${student.label}` : ""}.`);
  };
  const actions = {
    previous: () => open(near.previous),
    next: () => open(near.next),
    nextUnmarked: () =>
      near.unmarked ? open(near.unmarked) : say("Everyone else in this list is marked."),
    hideNames: () => {
      attempt(() => localStorage.setItem(HIDES_NAMES, String(!hideNames)));
      setHideNames(!hideNames);
    },
    share: () => setDialog("share"),
    similar: () => setDialog("similar"),
    help: () => setDialog("help"),
    undo: () => reverse("Undid", marking.ledger.undoable(marker)),
    redo: () => {
      const { undo, change } = marking.ledger.redoable(marker) ?? {};
      reverse("Redid", undo, change);
    },
  };
  useKeys(actions);

  useLayoutEffect(() => {
    const first = near.unmarked ?? listed[0];
    if (!current && first) go({ assignment, student: first.key }, true);
    document.title = [current?.label, current?.grade.title, "Marking"].filter(Boolean).join(" · ");
  });
  useEffect(() => {
    for (const each of Object.values(near)) if (each) fetchWork(state, each.grade.student);
  });

  const close = (): void => setDialog(undefined);
  return (
    <PageContext.Provider value={{ ...state, students, hideNames, say }}>
      <div class="marking">
        <Header
          assignments={session.assignments}
          students={share.length > 0 ? share : students}
          actions={actions}
          go={go}
        />
        <Banners />
        <StudentList
          listed={listed}
          current={view.student}
          filter={filter}
          setFilter={setFilter}
          hasShare={share.length > 0}
          open={open}
        />
        {current && (
          <StudentScreen key={current.key} student={current} goOn={actions.nextUnmarked} />
        )}
        {dialog === "help" && <HelpDialog close={close} />}
        {dialog === "share" && <ShareDialog close={close} />}
        {dialog === "similar" && <SimilarDialog close={close} />}
        <div aria-live="polite" class="notices">
          {notice && (
            <p key={notice.key} class="notice">
              {notice.text}
            </p>
          )}
        </div>
      </div>
    </PageContext.Provider>
  );
}
