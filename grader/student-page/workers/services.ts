/** What the grader's worker asks of the page. */

import { type Remote, transfer, wrap } from "comlink";
import { assetsInPage, type PackedAssets } from "./assets.js";
import type { Container } from "./container.js";
import { hasStarted, startWorker } from "./start-worker.js";

export interface Services {
  asset: PackedAssets;
  /** For our own code. It runs for as long as the page does. */
  startTrusted(code: string, port: MessagePort): Promise<void>;
  /** For a host. Gives the id by which to stop it. */
  startContained(code: string, port: MessagePort): Promise<number>;
  stopContained(id: number): void;
  /** Whether the container has died. The next host then gets a new one. */
  hasCrashed(): Promise<boolean>;
}

interface Frame {
  element: HTMLIFrameElement;
  container: Promise<{ remote: Remote<Container> }>;
}

const PATIENCE_MS = 2000;

export function servicesWith(containerScript: string): Services {
  let frame: Frame | undefined;
  let started = 0;
  return {
    asset: assetsInPage,
    startTrusted: (code, port) => hasStarted(startWorker(code, port)),
    async startContained(code, port) {
      frame ??= openFrame(containerScript);
      const id = ++started;
      void (await frame.container).remote.start(id, code, transfer(port, [port]));
      return id;
    },
    stopContained: (id) => void frame?.container.then(({ remote }) => remote.stop(id)),
    async hasCrashed() {
      const asked = frame;
      // Any call would do, and no worker has this id.
      const answer = asked?.container.then(({ remote }) => remote.stop(0)).then(() => true);
      const silence = new Promise((resume) => setTimeout(resume, PATIENCE_MS));
      if (await Promise.race([answer, silence])) return false;
      asked?.element.remove();
      if (frame === asked) frame = undefined;
      return true;
    },
  };
}

/**
 * It has an origin of its own, and so none of the page's storage. Chromium also gives it a process
 * of its own, so a program that fills the memory takes only that down.
 */
function openFrame(script: string): Frame {
  const element = document.createElement("iframe");
  element.hidden = true;
  element.setAttribute("sandbox", "allow-scripts");
  element.srcdoc = `<!doctype html><script>${script}</script>`;
  const container = new Promise<{ remote: Remote<Container> }>((resolve) => {
    element.onload = () => {
      const { port1, port2 } = new MessageChannel();
      element.contentWindow?.postMessage("", "*", [port2]);
      resolve({ remote: wrap<Container>(port1) });
    };
  });
  document.body.append(element);
  return { element, container };
}
