/** Sorts the files of an LMS's export, zipped or unpacked, into submissions. */

import { join } from "node:path";
import type { StoredFile } from "../../model/files.js";
import type { LmsIdentity, Submission } from "../../model/submission.js";
import { groupBy, sortedBy, unique } from "../../support/collections.js";
import { decodeText } from "../../support/decode.js";
import { isArchive } from "../archive.js";
import { asSubmission, divide, emptyListing, type Listing, topNameOf } from "../listing.js";
import { EXPORT_METADATA, readExportMetadata } from "./gradescope.js";
import { beforeResubmission, type Claim, claim, usualUploadOf } from "./names.js";

/** Whether most of these top-level names are an LMS's. A folder's name ends in a slash. */
export function looksLikeExport(names: string[]): boolean {
  const claimed = names.filter((name) => name === EXPORT_METADATA || claim(name));
  return claimed.length > 0 && claimed.length * 2 >= names.length;
}

/** Every entry ends in some submission. One that the LMS did not name is a student of that name. */
export function readExport(listing: Listing, location: string): Submission[] {
  const metadata = listing.files.find(({ path }) => path === EXPORT_METADATA);
  const people = metadata
    ? readExportMetadata(decodeText(metadata.read()), `${location}/${EXPORT_METADATA}`)
    : new Map<string, LmsIdentity[]>();
  const usualUpload = usualUploadOf(listing.files.map(({ path }) => path));
  const claimOf = (path: string): Claim | undefined => claim(path, usualUpload);
  const handedIn = listing.files.filter((file) => file !== metadata);
  const files = sortedBy(handedIn, ({ path }) => [claimOf(path)?.upload ?? 0]);

  const identities = new Map<string, LmsIdentity>();
  const owned = divide({ ...listing, files }, (path) => {
    const claimed = claimOf(path);
    if (!claimed) return [`/${topNameOf(path)}`, path.slice(path.indexOf("/") + 1)];
    const owner = ownerOf(claimed.lms);
    const known = identities.get(owner);
    const lms = known && !claimed.lms.late ? known : claimed.lms;
    const { upload, uploadIsZip } = claimed.upload
      ? { upload: claimed.upload, uploadIsZip: isArchive(claimed.path) || undefined }
      : (known ?? {});
    identities.set(owner, { ...lms, upload, uploadIsZip });
    return [owner, claimed.path];
  });

  return unique([...owned.keys(), ...people.keys()]).flatMap((owner) => {
    const own = owned.get(owner) ?? emptyListing();
    const claimant = identities.get(owner);
    const named = people.get(owner) ?? [];
    const members = named.length === 0 && claimant ? [claimant] : named;
    if (members.length === 0) {
      const place = isArchive(location) ? location : join(location, owner.replace(/\/$/, ""));
      return asSubmission(owner.replace(/^\/|\/$|\.zip$/gi, "") || "/", place, own);
    }
    const restored =
      claimant?.system === "canvas" ? { ...own, files: withOwnNames(own.files) } : own;
    // The id keeps two students of one name apart, and is the same from export to export.
    const nameOf = ({ name, id }: LmsIdentity): string => (id === "" ? name : `${name} (${id})`);
    return members.map((lms) => ({
      ...asSubmission(nameOf(lms), location, restored),
      lms: members.length > 1 ? { ...lms, team: owner } : lms,
    }));
  });
}

/** Moodle numbers its teams and its participants apart, so there a number alone is not enough. */
function ownerOf({ system, id, name }: LmsIdentity): string {
  return system === "moodle" ? `${id} ${name}` : id;
}

/** `files` are in the order of their upload, so the latest of a name wins. */
function withOwnNames(files: StoredFile[]): StoredFile[] {
  const named = new Map<string, StoredFile>();
  const numbered = unique(files.map(({ path }) => path)).filter(
    (path) => path !== beforeResubmission(path),
  );
  const series = groupBy(numbered, beforeResubmission);
  for (const file of files) {
    const path = beforeResubmission(file.path);
    // The student may really have named it part-1.ts, so it goes by both names.
    if (!isArchive(path)) named.set(file.path, { ...file, renamedByLms: true });
    // A zip would be opened under each, so it has one: its own, where part-2.zip is beside it.
    const name = isArchive(path) && (series.get(path)?.length ?? 0) > 1 ? file.path : path;
    named.set(name, { ...file, path: name });
  }
  return [...named.values()];
}
