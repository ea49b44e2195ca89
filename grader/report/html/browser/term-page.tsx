/** The term page's script. */

import type { Grade } from "../../../model/results/grade.js";
import { TermOverview, termTable } from "../../term/overview.js";
import type { Term } from "../../term/term.js";
import { rowsOf } from "../class/sortable.js";
import { dataIn } from "../data.js";
import { Reports } from "../student-report.js";
import type { View } from "../view.js";
import { type OneStudent, start } from "./overview-page.js";

const term = dataIn<Term>("term");

start({ overview: (viewing) => <TermOverview term={term} {...viewing} />, student: studentIn });

function studentIn(view: View): OneStudent | undefined {
  const index = term.students.findIndex(({ student }) => student === view.student);
  if (index < 0) return undefined;
  const grades = dataIn<Grade[]>(`grades-${index}`);
  return {
    title: `${view.student} · The term`,
    among: rowsOf(termTable(term), view).map(({ student }) => student),
    body: grades.length > 0 ? <Reports grades={grades} /> : <p>They have handed nothing in.</p>,
  };
}
