import { render } from "preact";
import { dataIn } from "../report/html/data.js";
import { App } from "./app.js";
import type { PageCourse } from "./course.js";
import { startGrader } from "./workers/services.js";

const course = dataIn<PageCourse>("course");
const page = document.getElementById("page") as HTMLElement;

page.replaceChildren();
render(<App course={course} started={startGrader(course.container)} />, page);
