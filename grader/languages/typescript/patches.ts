/**
 * Hooks are compiled in as changes to the text that move no line. So a stack needs no source map,
 * and a trial can lay the same hooks over edited source without parsing it.
 */

import { applyEdits } from "../../model/source/edit.js";
import type { Replacement } from "../../model/source/syntax.js";

interface Patch extends Replacement {
  /** In place of `replacement`, when variables are traced. */
  traced?: string;
  /** It ends what stands before it. */
  closes?: boolean;
}

/** The patches of one hook, such as an opening and a closing bracket. They stay or go together. */
export type PatchGroup = Patch[];

export function opening(offset: number, replacement: string, traced?: string): Patch {
  return { start: offset, end: offset, replacement, traced };
}

export function closing(offset: number, replacement: string): Patch {
  return { start: offset, end: offset, replacement, closes: true };
}

/** `groups` has outer hooks before inner ones. A hook goes if an edit overlaps any part of it. */
export function applyPatches(
  source: string,
  groups: PatchGroup[],
  edits: Replacement[] = [],
  isTraced = false,
): string {
  const isEdited = (patch: Patch): boolean =>
    edits.some(({ start, end }) => start < patch.end && patch.start < end);
  const patches = groups
    .flatMap((group) => (group.some(isEdited) ? [] : group))
    .map((patch) => (isTraced && patch.traced ? { ...patch, replacement: patch.traced } : patch));
  const closers = patches.filter(({ closes }) => closes).reverse();
  const openers = patches.filter(({ closes }) => !closes);

  // A statement that is added goes between its neighbours' hooks, and anything else within them.
  const statements = edits.filter(({ replacement }) => replacement.includes("\n"));
  const others = edits.filter((edit) => !statements.includes(edit));
  const atEnds = others.filter((edit) => closers.some(({ start }) => start === edit.start));
  const rest = others.filter((edit) => !atEnds.includes(edit));
  return applyEdits(source, [...atEnds, ...closers, ...statements, ...openers, ...rest]);
}
