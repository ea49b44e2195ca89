/** Reads a repository's history. Only plumbing is used, so no hook, filter or checkout is involved. */

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { join, posix } from "node:path";
import { execaSync } from "execa";
import { UserError } from "../../model/errors.js";
import type { StoredFile } from "../../model/files.js";
import { getOrInsert } from "../../support/collections.js";
import { decodeName } from "../../support/decode.js";
import { once } from "../../support/once.js";
import { emptyListing, type Listing, stepsOf } from "../listing.js";
import { skipFinder } from "../skipped.js";
import type { Commit } from "./graph.js";

export interface Graph {
  /** Parents come before their children. */
  commits: Commit[];
  /** What is checked out. A branch with no commit has none. */
  head?: Commit;
  /** Branches, those of remotes, and tags, by name. */
  refs: Map<string, Commit>;
}

/** A path, and the blob that it now has. One that was deleted has none. */
type TreeChange = [path: string, blob: string | undefined];

/** A partial clone would otherwise fetch, by whatever command its own settings name. */
const ENVIRONMENT = {
  PATH: process.env.PATH,
  LC_ALL: "C",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_GLOBAL: devNull,
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
  GIT_NO_REPLACE_OBJECTS: "1",
};
/** `diff-tree` reads the index, and would run the command that the repository names for that. */
const SETTINGS = ["-c", "core.fsmonitor="];
const MOST_BYTES = 2 ** 29;
const LINK_MODE = "120000";
const SUBMODULE_MODE = "160000";
/** Every branch and tag, but no stash and no note. */
const STARTS = ["--ignore-missing", "HEAD", "--branches", "--remotes", "--tags"];

export class Repository {
  /** A blob has one reader in every commit, so that it is fetched once. */
  private readonly readers = new Map<string, () => Buffer>();
  private readonly blobs = new WeakMap<StoredFile["read"], string>();
  private objectFormat?: string;

  private constructor(private readonly gitFolder: string) {}

  /** Only the folder's own counts, and never one that it lies within. */
  static at(folder: string): Repository | undefined {
    const isBare = ["HEAD", "objects", "refs"].every((name) => existsSync(join(folder, name)));
    if (existsSync(join(folder, ".git"))) return new Repository(join(folder, ".git"));
    return isBare ? new Repository(folder) : undefined;
  }

  get isShallow(): boolean {
    return this.text("rev-parse", "--is-shallow-repository") === "true";
  }

  graph(): Graph {
    const byId = new Map<string, Commit>();
    const log = this.text(
      "rev-list",
      "--topo-order",
      "--reverse",
      "--format=%H %ct %at %P",
      ...STARTS,
      "--",
    );
    for (const line of log.match(/^[\da-f]+ .*/gm) ?? []) {
      const [id = "", committed, authored, ...parentIds] = line.split(" ");
      const parents = parentIds.flatMap((parent) => byId.get(parent) ?? []);
      const at = Math.max(Number(committed) * 1000, ...parents.map((parent) => parent.at));
      const writtenAt = Math.min(Number(committed), Number(authored || committed)) * 1000;
      byId.set(id, { id, parents, at, writtenAt });
    }
    const refs = new Map<string, Commit>();
    const format = "--format=%(refname:short) %(objectname) %(*objectname) %(symref)";
    const named = this.text("for-each-ref", format, "refs/heads", "refs/remotes", "refs/tags");
    for (const line of named.split("\n")) {
      const [name = "", id = "", tagged, aliasOf] = line.split(" ");
      const commit = byId.get(tagged || id);
      if (commit && !aliasOf) refs.set(name, commit);
    }
    const head = this.text("rev-list", "--max-count=1", "--ignore-missing", "HEAD", "--");
    return { commits: [...byId.values()], head: byId.get(head), refs };
  }

  /** What each commit changed in its first parent, by the commit's id. */
  changesIn(commits: Commit[]): Map<string, TreeChange[]> {
    const input = commits
      .map(({ id, parents: [parent] }) => `${id}${parent ? ` ${parent.id}` : ""}\n`)
      .join("");
    const diff = this.run(["diff-tree", "--stdin", "--root", "--no-renames", "-r", "-z"], input);
    const changes = new Map<string, TreeChange[]>();
    let current: TreeChange[] = [];
    const records = /([\da-f]+)\0|:\d+ \d+ \w+ (\w+) (\w)\0([^\0]*)\0/gy;
    for (const [, commit, blob, status, path = ""] of diff.toString("latin1").matchAll(records)) {
      if (commit === undefined) current.push([path, status === "D" ? undefined : blob]);
      else {
        current = [];
        changes.set(commit, current);
      }
    }
    return changes;
  }

  fileOf(path: string, blob: string, size: number): StoredFile {
    const read = getOrInsert(this.readers, blob, () =>
      once(() => this.run(["cat-file", "blob", blob])),
    );
    this.blobs.set(read, blob);
    return { path, size, read };
  }

  /** Git's name for these bytes. A file out of a zip has one too. */
  blobOf({ read }: StoredFile): string {
    return getOrInsert(this.blobs, read, () => {
      this.objectFormat ??= this.text("rev-parse", "--show-object-format");
      const bytes = read();
      const header = `blob ${bytes.length}\0`;
      return createHash(this.objectFormat).update(header).update(bytes).digest("hex");
    });
  }

  sizeOf(blob: string): number {
    return Number(this.text("cat-file", "-s", blob));
  }

  filesAt({ id }: Commit): Listing {
    const listing = emptyListing();
    const tree = this.run(["ls-tree", "-r", "-l", "-z", "--full-tree", id]).toString("latin1");
    const entries = tree.split("\0").flatMap((entry) => {
      const [, mode = "", blob = "", size, raw] =
        /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s.exec(entry) ?? [];
      if (raw === undefined) return [];
      return { mode, blob, size, name: decodeName(Buffer.from(raw, "latin1")) };
    });
    const skippedAt = skipFinder(entries.map(({ name }) => name));
    const byName = new Map(entries.map((entry) => [entry.name, entry]));
    for (const entry of entries) {
      const { name } = entry;
      const steps = stepsOf(name);
      if (steps && skippedAt(steps) >= 0) continue;
      // A link to a file of the same commit is that file, as it is in a checkout.
      const link = entry.mode === LINK_MODE && decodeName(this.fileOf(name, entry.blob, 0).read());
      const target =
        link && !posix.isAbsolute(link) && byName.get(posix.join(posix.dirname(name), link));
      const { mode, blob, size } = target || entry;
      if (mode === SUBMODULE_MODE) listing.submodules.push(name);
      else if (steps && mode.startsWith("100"))
        listing.files.push(this.fileOf(steps.join("/"), blob, Number(size)));
      else listing.refused.push(name);
    }
    return listing;
  }

  private text(...args: string[]): string {
    return this.run(args).toString().trim();
  }

  private run(args: string[], input = ""): Buffer {
    const { stdout, stderr, failed, code } = execaSync(
      "git",
      [`--git-dir=${this.gitFolder}`, ...SETTINGS, ...args],
      {
        env: ENVIRONMENT,
        extendEnv: false,
        reject: false,
        stripFinalNewline: false,
        maxBuffer: MOST_BYTES,
        input,
        encoding: "buffer",
      },
    );
    if (code === "ENOENT") throw new UserError("--as-of needs git, which is not installed.");
    if (failed) throw new Error(`git says: ${Buffer.from(stderr).toString().split("\n")[0]}`);
    return Buffer.from(stdout);
  }
}
