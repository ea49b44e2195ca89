import {
  chmodSync,
  lchownSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { DiskFull } from "../../model/errors.js";
import type { WorkCopy } from "../../model/files.js";
import type { Job } from "../../model/running/protocol.js";
import type { Content } from "../../model/values/expected.js";
import { attempt } from "../../support/attempt.js";
import { bytesOf } from "../../support/content.js";
import { cleanUpOnExit } from "../../support/system/cleanup.js";
import {
  makeTemporaryFolder,
  namingFullDisk,
  writeWithFolders,
} from "../../support/system/files.js";
import { placesFor, readWatched } from "../case-files.js";
import type { Account } from "./account.js";
import { bytesIn, isChanged, type Listing, listFolder, readWritten } from "./folder-listing.js";
import { fullDiskSightings } from "./limits/disk.js";

/** How many files and folders a program may add. */
const MOST_NEW_ENTRIES = 1000;

/** A temporary folder that holds the work copy, and beside it the job for the host. */
export class WorkFolder {
  readonly root: string;
  readonly jobPath: string;
  readonly remove: () => void;
  /** Whose folder it is, if not ours. */
  readonly account?: Account;
  private copy: WorkCopy;
  /** The folder with the work copy alone, and with the files that the case gives too. */
  private laidOut: Listing = new Map();
  private given: Listing = new Map();
  private sightings = 0;

  constructor(copy: WorkCopy, account?: Account) {
    const folder = makeTemporaryFolder();
    this.remove = cleanUpOnExit(() => {
      attempt(() => fullDiskSightings(folder));
      removeTree(folder);
    });
    this.copy = copy;
    this.account = account;
    this.root = join(folder, "work");
    this.jobPath = join(folder, "job.json");
    try {
      this.sightings = fullDiskSightings(folder);
      mkdirSync(this.root);
      writeFileSync(this.jobPath, "");
      if (account) {
        chmodSync(folder, 0o711);
        chmodSync(this.jobPath, 0o644);
      }
      this.layOut();
    } catch (error) {
      this.remove();
      throw namingFullDisk(error, dirname(folder));
    }
  }

  writeJob(job: Job): void {
    // To empty a file and write it again has some file systems flush it to disk, which is slow.
    const bytes = Buffer.from(JSON.stringify(job));
    try {
      writeFileSync(this.jobPath, bytes, { flag: "r+" });
      truncateSync(this.jobPath, bytes.length);
    } catch (error) {
      throw namingFullDisk(error, this.jobPath);
    }
  }

  give(files: Record<string, Content>, entry: string): void {
    for (const [name, content] of Object.entries(files))
      for (const path of placesFor(name, entry))
        writeWithFolders(join(this.root, path), bytesOf(content));
    this.given = this.handOver();
  }

  read(watched: string[] | "changed", entry: string): Record<string, Content> {
    const now = listFolder(this.root);
    const paths = [...now].flatMap(([path, stats]) => (stats?.isFile() ? path : []));
    const isNew = (path: string): boolean => isChanged(path, this.given, now);
    return readWatched(watched, entry, paths, isNew, (path) => readWritten(join(this.root, path)));
  }

  /** Whether the program has written more than it may. */
  isOverfilled(diskMb: number): boolean {
    fullDiskSightings(dirname(this.root));
    const most = this.given.size + MOST_NEW_ENTRIES;
    const now = listFolder(this.root, most);
    return now.size > most || bytesIn(now) - bytesIn(this.given) > diskMb * 2 ** 20;
  }

  /** Throws if the disk has been full since the last call, since any write may then have failed. */
  checkDisk(excused: boolean): void {
    const before = this.sightings;
    this.sightings = fullDiskSightings(dirname(this.root));
    if (this.sightings > before && !excused) throw new DiskFull(tmpdir());
  }

  /** Undoes whatever a program did to its folder, so that one case cannot affect the next. */
  restore(copy: WorkCopy): void {
    const now = listFolder(this.root);
    const paths = [...now.keys(), ...this.laidOut.keys()];
    if (copy !== this.copy) this.sightings = fullDiskSightings(dirname(this.root));
    else if (!paths.some((path) => isChanged(path, this.laidOut, now))) return;
    this.copy = copy;
    mkdirSync(this.root, { recursive: true });
    chmodSync(this.root, 0o700);
    // The folder itself stays, since the next host may already be standing in it.
    for (const name of readdirSync(this.root)) removeTree(join(this.root, name));
    this.layOut();
  }

  private layOut(): void {
    for (const file of this.copy.files) writeWithFolders(join(this.root, file.path), file.read());
    this.given = this.handOver();
    this.laidOut = this.given;
  }

  /** Gives the files to the account, and lists them as the program will find them. */
  private handOver(): Listing {
    const { account, root } = this;
    if (account)
      for (const path of listFolder(root).keys())
        lchownSync(join(root, path), account.uid, account.gid);
    return listFolder(root);
  }
}

function removeTree(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 2 });
  } catch {
    // A program may have taken away the permissions of a folder that it made.
    unlock(path);
    rmSync(path, { recursive: true, force: true });
  }
}

function unlock(path: string): void {
  if (!lstatSync(path).isDirectory()) return;
  chmodSync(path, 0o700);
  for (const name of readdirSync(path)) unlock(join(path, name));
}
