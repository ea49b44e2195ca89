import { render } from "preact";
import { dataIn } from "../report/html/data.js";
import { App } from "./app.js";
import type { PageCourse } from "./course.js";
import { startGrader } from "./workers/start-grader.js";

const course = dataIn<PageCourse>("course");
const page = document.getElementById("page") as HTMLElement;
const started = startGrader(course);

// The grader's worker is then starting while the page is drawn.
setTimeout(() => {
  page.replaceChildren();
  render(<App course={course} started={started} />, page);
});
