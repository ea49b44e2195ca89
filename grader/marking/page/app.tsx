/** One assignment's marking: the list of students, and the one who is open. */

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { View } from "../../report/html/view.js";
import { holds } from "../../support/words.js";
import type { Session } from "../protocol.js";
import { ClassNames } from "./anonymise.js";
import { Anonymous } from "./controls.js";
import { HelpDialog } from "./dialogs/help.js";
import { MistakesDialog } from "./dialogs/mistakes.js";
import { ShareDialog } from "./dialogs/share.js";
import { SimilarDialog } from "./dialogs/similar.js";
import { Banners, Header } from "./header.js";
import { useKeys } from "./keys.js";
import { nextUnmarked, type Student, studentsOf } from "./state/roster.js";
import type { SaveQueue } from "./state/save-queue.js";
import { recall, remember } from "./state/stored.js";
import { type MarkingState, PageContext, useMarking } from "./state/use-marking.js";
import { prefetch, useReply } from "./state/use-reply.js";
import { useUndo } from "./state/use-undo.js";
import { StudentScreen } from "./student/student-screen.js";
import { type Filter, StudentList } from "./student-list.js";

const HIDES_NAMES = "grade hides names";

interface Props {
  session: Session;
  queue: SaveQueue;
  view: View & { assignment: string };
  go(view: View, replace?: boolean): void;
}

export function App({ session, queue, view, go }: Props): JSX.Element {
  const { assignment } = view;
  const state = useMarking(assignment, session.marker, queue);
  const { rows, marking, marker, stamp } = state;
  const [hideNames, setHideNames] = useState(recall(HIDES_NAMES) === true);
  const names = useNames(state, hideNames);
  const [filter, setFilter] = useState<Filter>({ find: "", everyone: false });
  const [dialog, setDialog] = useState<"help" | "share" | "similar" | "mistakes">();
  const [mistake, setMistake] = useState<string>();
  const [notice, setNotice] = useState<{ text: string; key: number }>();

  const students = useMemo(
    () => studentsOf(rows ?? [], marking, hideNames),
    [rows, marking, hideNames],
  );
  const share = students.filter((each) => each.marker === marker);
  const among = filter.everyone || filter.find !== "" || share.length === 0 ? students : share;
  const listed = filter.find === "" ? among : found(among, filter.find);
  const current = students.find(({ key }) => key === view.student);
  const index = listed.findIndex(({ key }) => key === view.student);
  const near = {
    previous: listed[index - 1],
    next: listed[index + 1],
    unmarked: nextUnmarked(listed, view.student),
  };

  // A new key starts the fading afresh, even for the same words.
  const say = (text: string): void => setNotice({ text, key: Math.random() });
  const open = (student: Student | undefined): void => {
    if (student && student !== current) go({ assignment, student: student.key });
  };
  const whenLoaded = (act: () => void) => () =>
    rows ? act() : say("The class has not loaded yet.");
  const actions = {
    previous: () => open(near.previous),
    next: () => open(near.next),
    nextUnmarked: whenLoaded(() =>
      near.unmarked ? open(near.unmarked) : say("Everyone else in this list is marked."),
    ),
    hideNames: () => {
      remember(HIDES_NAMES, !hideNames);
      setHideNames(!hideNames);
    },
    mistakes: whenLoaded(() => setDialog("mistakes")),
    share: whenLoaded(() => setDialog("share")),
    similar: whenLoaded(() => setDialog("similar")),
    help: () => setDialog("help"),
    ...useUndo(state, { students, open, say }),
  };
  useKeys(actions);

  useLayoutEffect(() => {
    const first = current ?? near.unmarked ?? listed[0];
    if (first && !(current && location.hash)) go({ assignment, student: first.key }, true);
    document.title = [current?.label, current?.grade.title, "Marking"].filter(Boolean).join(" · ");
  });
  useEffect(() => {
    for (const each of Object.values(near))
      if (each && stamp) prefetch("work", { assignment, student: each.grade.student }, stamp);
  });

  const close = (): void => setDialog(undefined);
  const openMistake = (id: string): void => {
    setMistake(id);
    setDialog("mistakes");
  };
  const page = { ...state, students, names, scope: session.scope, say, openMistake };
  return (
    <PageContext.Provider value={page}>
      <Anonymous student={current?.grade.student}>
        <div class="marking">
          <Header
            assignments={session.assignments}
            students={share.length > 0 ? share : students}
            actions={actions}
            go={go}
          />
          <Banners openSharing={actions.share} />
          <StudentList
            listed={listed}
            current={view.student}
            filter={filter}
            setFilter={setFilter}
            hasShare={share.length > 0}
            open={open}
          />
          {current && (
            <StudentScreen key={assignment + current.key} student={current} steps={actions} />
          )}
          {rows && dialog === "mistakes" && (
            <MistakesDialog chosen={mistake} choose={setMistake} open={open} close={close} />
          )}
          {rows && dialog === "share" && <ShareDialog close={close} />}
          {rows && dialog === "similar" && <SimilarDialog close={close} />}
          {dialog === "help" && <HelpDialog close={close} />}
          <div aria-live="polite" class="notices">
            {notice && (
              <p key={notice.key} class="notice">
                {notice.text}
              </p>
            )}
          </div>
        </div>
      </Anonymous>
    </PageContext.Provider>
  );
}

/** By name, or else by a state such as "to mark". */
function found(students: Student[], sought: string): Student[] {
  const named = students.filter(({ label }) => holds(label, sought));
  return named.length > 0 ? named : students.filter(({ progress }) => holds(progress, sought));
}

/** Until the class's plain words have come, more is hidden and not less. */
function useNames(
  { assignment, rows, stamp }: MarkingState,
  isHiding: boolean,
): ClassNames | undefined {
  const { reply } = useReply("vocabulary", { assignment }, isHiding ? stamp : undefined);
  const listedItems = rows?.[0]?.grade.parts.flatMap(({ rubric = [] }) =>
    rubric.map(({ text }) => text),
  );
  // The rows change with each mark, and their names only with the stamp.
  return useMemo(
    () =>
      isHiding
        ? new ClassNames(rows?.map(({ grade }) => grade) ?? [], reply ?? [], listedItems)
        : undefined,
    [isHiding, stamp, reply],
  );
}
