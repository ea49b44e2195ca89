import { proxy, type Remote, wrap } from "comlink";
import type { PageCourse } from "../course.js";
import { assetsInPage, unpackText } from "./assets.js";
import type { Grader } from "./grader.js";
import { servicesWith } from "./services.js";
import { hasStarted, startWorker } from "./start-worker.js";

export async function startGrader({
  container,
  assignments,
}: PageCourse): Promise<{ grader: Remote<Grader> }> {
  const { port1, port2 } = new MessageChannel();
  await hasStarted(startWorker(await unpackText(assetsInPage, "grader.js"), port2));
  const grader = wrap<Grader>(port1);
  const languages = assignments.flatMap((each) => each.languages.map(({ id }) => id));
  await grader.setUp(proxy(servicesWith(container)), languages);
  return { grader };
}
