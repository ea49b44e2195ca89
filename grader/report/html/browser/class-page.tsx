/** The class page's script. */

import type { Grade } from "../../../model/results/grade.js";
import { commonMistakes } from "../../mistakes.js";
import { Overview } from "../class/overview.js";
import { rowsOf } from "../class/sortable.js";
import { tableOf } from "../class/table.js";
import { dataIn } from "../data.js";
import { Prose } from "../text.js";
import type { View } from "../view.js";
import { Work } from "../work.js";
import { type OneStudent, start } from "./overview-page.js";

const grades = dataIn<Grade[]>("grades");

start({ overview: (viewing) => <Overview grades={grades} {...viewing} />, student: studentIn });

/** Previous and Next follow the list that led here: a mistake's, or the table as it is sorted and searched. */
function studentIn(view: View): OneStudent | undefined {
  const own = grades.filter(({ assignment }) => assignment === view.assignment);
  const grade = own.find(({ student }) => student === view.student);
  if (!grade) return undefined;
  const mistake = view.mistake
    ? commonMistakes(own).find(({ id }) => id === view.mistake)
    : undefined;
  const among = mistake?.students ?? rowsOf(tableOf(own as [Grade]), view);
  return {
    title: `${grade.student} · ${grade.title}`,
    among: among.map(({ student }) => student),
    caption: mistake && <Prose text={`with ${mistake.title}`} />,
    body: <Work grade={{ ...grade, detail: dataIn(`detail-${grades.indexOf(grade)}`) }} />,
  };
}
