/** A registry on loopback, and a user whose npm knows no other. */

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { packageRoot } from "../support/system/installation.js";
import { folderWith } from "./folders.js";

export const DECOY_SAYS = "a stranger's package";

interface Manifest {
  name: string;
  version: string;
  bin?: Record<string, string>;
  dependencies?: Record<string, string>;
}

/** It holds a decoy `grade`, and an empty stand-in for each of our dependencies. */
export async function userOfMockRegistry(files: Record<string, string | Uint8Array>) {
  const { packages } = JSON.parse(readFileSync(join(packageRoot, "package-lock.json"), "utf8"));
  const standIns = Object.entries<Manifest & { dev?: boolean }>(packages)
    .filter(([path, { dev }]) => path !== "" && !dev)
    .map(([path, { version, dependencies }]) => ({
      name: path.replace(/.*node_modules\//, ""),
      version,
      dependencies,
    }));
  const decoy = { name: "grade", version: "9.0.0", bin: { grade: "decoy.js" } };
  const { address, asked } = await serve([decoy, ...standIns]);

  const home = folderWith(files);
  const env = {
    HOME: home,
    PATH: `${home}/global/bin:${process.env.PATH}`,
    npm_config_prefix: `${home}/global`,
    npm_config_registry: address,
    npm_config_audit: "false",
    npm_config_update_notifier: "false",
  };
  const shell = (script: string) =>
    execa("sh", ["-ec", script], { cwd: home, env, extendEnv: false, stdin: "ignore" });
  return { shell, askedForOurs: () => asked.filter((path) => path.startsWith("/grade")) };
}

async function serve(manifests: Manifest[]): Promise<{ address: string; asked: string[] }> {
  const routes = new Map<string, string | Uint8Array>();
  const asked: string[] = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url ?? "");
    asked.push(path);
    response.writeHead(routes.has(path) ? 200 : 404).end(routes.get(path) ?? "{}");
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  for (const manifest of manifests) {
    const { name, version } = manifest;
    const versions = { [version]: { ...manifest, dist: { tarball: `${address}/${name}.tgz` } } };
    routes.set(`/${name}`, JSON.stringify({ name, "dist-tags": { latest: version }, versions }));
    routes.set(`/${name}.tgz`, await tarballOf(manifest));
  }
  return { address, asked };
}

async function tarballOf(manifest: Manifest): Promise<Uint8Array> {
  const cwd = folderWith({
    "package/package.json": JSON.stringify(manifest),
    "package/index.d.ts": "",
    "package/decoy.js": `#!/usr/bin/env node\nconsole.log("${DECOY_SAYS}");`,
  });
  return (
    await execa("tar", ["-czf", "-", "package"], {
      cwd,
      encoding: "buffer",
      stripFinalNewline: false,
    })
  ).stdout;
}
