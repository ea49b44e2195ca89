import { join } from "node:path";
import { execaSync } from "execa";
import { writeWithFolders } from "../support/system/files.js";
import { needs } from "./needs.js";

export function git(folder: string, args: string[], at = "2026-01-01T00:00:00Z"): string {
  const env = { GIT_AUTHOR_DATE: at, GIT_COMMITTER_DATE: at, GIT_CONFIG_GLOBAL: "/dev/null" };
  const who = [
    "-c",
    "user.name=Sam",
    "-c",
    "user.email=sam@example.edu",
    "-c",
    "init.defaultBranch=main",
  ];
  return execaSync(needs("git"), [...who, ...args], { cwd: folder, env }).stdout;
}

/** Makes the repository if there is none, and gives the commit's id. */
export function commit(
  folder: string,
  at: string,
  files: Record<string, string | Uint8Array>,
): string {
  for (const [path, text] of Object.entries(files)) writeWithFolders(join(folder, path), text);
  git(folder, ["init", "--quiet"]);
  git(folder, ["add", "--all"]);
  git(folder, ["commit", "--quiet", "--allow-empty", "--message", "Work"], at);
  return git(folder, ["rev-parse", "HEAD"]);
}

/** A commit with no working tree, for `importHistory`. */
export interface PlannedCommit {
  at: string;
  /** Places in the list. */
  parents: number[];
  files: Record<string, string>;
}

/** Makes a repository in one go. Its branch ends at the last commit. Gives the commits' ids. */
export function importHistory(folder: string, commits: PlannedCommit[]): string[] {
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const input = commits.flatMap(({ at, parents, files }, index) => [
    `commit refs/heads/main\nmark :${index + 1}\n`,
    `committer Sam <sam@example.edu> ${Date.parse(at) / 1000} +0000\n${data(`Work ${index}`)}`,
    ...parents.map((parent, place) => `${place === 0 ? "from" : "merge"} :${parent + 1}\n`),
    "deleteall\n",
    ...Object.entries(files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
    `\nget-mark :${index + 1}\n`,
  ]);
  git(".", ["init", "--quiet", folder]);
  const { stdout } = execaSync("git", ["fast-import", "--quiet"], {
    cwd: folder,
    input: input.join(""),
  });
  return stdout.split("\n");
}
