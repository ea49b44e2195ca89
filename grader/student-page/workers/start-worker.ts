/**
 * A page that is opened from the disk can give a worker no address but a short `data:` one. So that
 * is sent the real code, which defines `bundle.serve`.
 */
const BOOT = `onmessage = ({ data, ports }) => {
  onmessage = null;
  Function(data + "\\nreturn bundle")().serve(ports[0]);
  postMessage(0);
}`;

export function startWorker(code: string, port: MessagePort): Worker {
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(BOOT)}`);
  worker.postMessage(code, [port]);
  return worker;
}

/** Fails in a browser that is too old for the code, or that refuses the worker. */
export function hasStarted(worker: Worker): Promise<void> {
  return new Promise((resolve, reject) => {
    worker.onmessage = () => resolve();
    worker.onerror = ({ message = "no reason given" }) =>
      reject(
        new Error(
          `This browser cannot start the grader (${message}). Try a recent Chrome, Edge or Firefox.`,
        ),
      );
  });
}
