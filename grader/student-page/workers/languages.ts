/** The page's languages, each with the workers that its programs run in. */

import { type Remote, transfer, wrap } from "comlink";
import type { PythonSetup } from "../../languages/python/browser/host.js";
import { pythonInBrowser } from "../../languages/python/browser/language.js";
import type { WorkerAnalyser } from "../../languages/typescript/browser/analyser.js";
import { typescriptInBrowser } from "../../languages/typescript/browser/language.js";
import type { Language, Packages } from "../../model/language.js";
import type { Order, Thread } from "../../model/running/worker.js";
import { WorkerPool } from "../../run/worker/pool.js";
import { once } from "../../support/once.js";
import type { Asset } from "../course.js";
import { unpack, unpackText } from "./assets.js";
import type { Services } from "./services.js";

export interface PageRuntime {
  language: Language;
  pool: WorkerPool;
}

/** The default one first. Nothing is started until it is needed, or `warmUp` is called. */
export async function runtimesIn(
  services: Remote<Services>,
  ids: string[],
): Promise<PageRuntime[]> {
  const page = new Page(services);
  return [
    ...(ids.includes("typescript") ? [await typescript(page)] : []),
    ...(ids.includes("python") ? [await python(page)] : []),
  ];
}

class Page {
  constructor(readonly services: Remote<Services>) {}

  bytes(name: Asset): Promise<Uint8Array<ArrayBuffer>> {
    return unpack((each) => this.services.asset(each), name);
  }

  text(name: Asset): Promise<string> {
    return unpackText((each) => this.services.asset(each), name);
  }

  async json<Data>(name: Asset): Promise<Data> {
    return JSON.parse(await this.text(name));
  }

  async startHost(code: Promise<string>, setup: unknown): Promise<Thread> {
    const { port1: port, port2 } = new MessageChannel();
    const id = await this.services.startContained(await code, transfer(port2, [port2]));
    port.postMessage({ type: "set-up", setup: await setup } satisfies Order);
    const stop = (): void => {
      port.close();
      void this.services.stopContained(id);
    };
    return { port, stop };
  }
}

async function typescript(page: Page): Promise<PageRuntime> {
  const node = await page.json<Parameters<typeof typescriptInBrowser>[0]>("node.json");
  const code = once(() => page.text("javascript-host.js"));
  const pool = new WorkerPool({
    start: () => page.startHost(code(), node),
    isShared: false,
    slowness: 2,
    countsCalls: false,
  });
  const started = once(async () => {
    const { port1, port2 } = new MessageChannel();
    await page.services.startTrusted(await page.text("analyser.js"), transfer(port2, [port2]));
    const analyser = wrap<WorkerAnalyser>(port1);
    await analyser.setUp(node, await page.json("node-types.json"));
    return { analyser };
  });
  const warmUp = (): void => void [started().catch(() => {}), pool.warmUp()];
  return { pool, language: { ...typescriptInBrowser(node, started), warmUp, findPackages } };
}

async function python(page: Page): Promise<PageRuntime> {
  const facts = await page.json<PythonSetup["python"]>("python.json");
  const setup = async (): Promise<PythonSetup> => {
    const [wasm, standardLibrary, host] = await Promise.all([
      page.bytes("pyodide.wasm"),
      page.bytes("python-library.zip"),
      page.json<PythonSetup["host"]>("python-host.json"),
    ]);
    return { wasm, standardLibrary, host, python: facts };
  };
  const pool = new WorkerPool({
    start: () => page.startHost(page.text("python-host.js"), setup()),
    isShared: true,
    slowness: 5,
    countsCalls: true,
  });
  // The parser fetches its WebAssembly, and here the page's assets are all there is to fetch.
  const headers = { "content-type": "application/wasm" };
  globalThis.fetch = async (name) => new Response(await page.bytes(name as Asset), { headers });
  const tools = once(async () => ({ ruff: await page.bytes("ruff.wasm"), locateWasm: String }));
  const warmUp = (): void => void [pool.warmUp(), tools().catch(() => {})];
  const packages = async (names: string[]): Promise<Packages> =>
    findPackages(names.flatMap((name) => facts.packages[name] ?? name));
  return { pool, language: { ...pythonInBrowser(facts, tools), warmUp, findPackages: packages } };
}

/** The page has none. A host leaves the case in which one is imported. */
async function findPackages(names: string[]): Promise<Packages> {
  return { names, folders: [], versions: {} };
}
