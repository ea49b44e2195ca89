/** Reads zip files in memory. Nothing is unpacked until it is needed, and never onto the disk. */

import { crc32, inflateRawSync } from "node:zlib";
import type { Entry } from "yauzl";
import { attempt } from "../support/attempt.js";
import { utf8Of } from "../support/decode.js";
import { emptyListing, type Listing, stepsOf } from "./listing.js";
import { skipFinder } from "./skipped.js";

const MOST_ENTRIES = 500_000;

const [STORED, DEFLATED, FILE_KIND, LINK] = [0, 8, 0o170000, 0o120000];

export async function readZip(bytes: Uint8Array): Promise<Listing> {
  const { default: yauzl } = await import("yauzl");
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // Names are decoded here, since yauzl would give up on the whole archive over one that escapes.
  const zip = await yauzl.fromBufferPromise(buffer, { decodeStrings: false }).catch(() => {
    throw new Error("it is not a zip file, or it is cut short.");
  });
  if (zip.entryCount > MOST_ENTRIES) throw new Error("it holds too many files.");
  const entries: { entry: Entry; path: string }[] = [];
  for await (const entry of zip.eachEntry()) {
    const { fileNameRaw, generalPurposeBitFlag, extraFields } = entry;
    // macOS writes UTF-8 without saying so.
    const name =
      utf8Of(fileNameRaw) ??
      yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
    entries.push({ entry, path: name.replaceAll("\\", "/").normalize() });
  }

  const listing = emptyListing();
  const skippedAt = skipFinder(entries.map(({ path }) => path));
  const folders = new Set<string>();
  for (const { entry, path } of entries) {
    const steps = stepsOf(path);
    const skipped = steps ? skippedAt(steps) : -1;
    // A folder that holds only clutter is still somebody's.
    if (steps && skipped >= 0) folders.add(steps.slice(0, skipped).join("/"));
    else if (!steps || ((entry.externalFileAttributes >>> 16) & FILE_KIND) === LINK)
      listing.refused.push(path);
    else if (path.endsWith("/")) folders.add(steps.join("/"));
    else if (steps.length > 0) {
      const packed = await zip.readLocalFileHeaderPromise(entry, { minimal: true }).then(
        ({ fileDataStart }) => buffer.subarray(fileDataStart, fileDataStart + entry.compressedSize),
        () => undefined,
      );
      const read = (): Uint8Array => unpack(packed, entry, path);
      listing.files.push({ path: steps.join("/"), size: entry.uncompressedSize, read });
    }
  }
  listing.files.sort((a, b) => (a.path < b.path ? -1 : 1));
  return { ...listing, folders: [...folders].filter(Boolean).map((folder) => `${folder}/`) };
}

/** yauzl's own unpacking is a stream, and checks no CRC. */
function unpack(packed: Buffer | undefined, entry: Entry, path: string): Uint8Array {
  // The declared size is what the limits were checked against.
  const maxOutputLength = Math.max(entry.uncompressedSize, 1);
  const content =
    packed && entry.compressionMethod === DEFLATED
      ? attempt(() => inflateRawSync(packed, { maxOutputLength }))
      : entry.compressionMethod === STORED && packed;
  if (content && crc32(content) === entry.crc32) return content;
  throw new Error(
    `${path} cannot be unpacked: the zip file is damaged, encrypted or packed in an unusual way.`,
  );
}
