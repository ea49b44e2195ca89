/** The script of the sandboxed frame. It starts and stops the workers that programs run in. */

import { expose } from "comlink";
import { startWorker } from "./start-worker.js";

const workers = new Map<number, Worker>();

const container = {
  start(id: number, code: string, port: MessagePort): void {
    workers.set(id, startWorker(code, port));
  },
  stop(id: number): void {
    workers.get(id)?.terminate();
    workers.delete(id);
  },
};

export type Container = typeof container;

addEventListener("message", ({ ports: [port] }) => expose(container, port), { once: true });
