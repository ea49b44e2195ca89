import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../model/errors.js";
import { listOf } from "../../support/words.js";
import type { Handed, HandedFile } from "../workers/grader.js";
import { type ListedFile, listFolder, readFiles, stampOf } from "./outside-files.js";
import type { StartedGrader } from "./use-check.js";
import type { Choice } from "./use-choice.js";

export interface Outside {
  /** While there are such files, they are checked and run in place of the editor's. */
  handed?: Handed;
  /** The name of the folder that is watched. */
  watched?: string;
  problem?: string;
  take(listed: ListedFile[]): void;
  watch(folder: FileSystemDirectoryHandle): void;
  leave(): void;
}

const LOOK_EVERY_MS = 500;

/** `onFiles` is given them as they come, and again at each save. */
export function useOutside(
  started: StartedGrader,
  choice: Choice,
  onFiles: (handed: Handed) => void,
): Outside {
  const [state, setState] = useState<Pick<Outside, "handed" | "problem">>({});
  const [folder, setFolder] = useState<FileSystemDirectoryHandle>();
  const latest = useRef({ choice, onFiles });
  latest.current = { choice, onFiles };

  const take = async (listed: ListedFile[], isFolder: boolean): Promise<void> => {
    const files = await readFiles(listed);
    const chosen = files.length === 1 && !isFolder ? files[0]?.path : undefined;
    const works = await (await started).grader.recognise(files, chosen);
    const { assignment, choose } = latest.current.choice;
    // One file of any name is taken for the assignment that is open, as `grade -a` takes it.
    const language = assignment.languages.find(({ extensions }) =>
      extensions.some((extension) => chosen?.toLowerCase().endsWith(extension)),
    );
    const work =
      works.find((each) => each.assignment === assignment.id) ??
      works[0] ??
      (language && { assignment: assignment.id, language: language.id });
    if (!work)
      return setState(({ handed }) => ({
        handed,
        problem: noWorkIn(files, latest.current.choice),
      }));
    const handed = { ...work, files, chosen, isOutside: true };
    choose(work);
    setState({ handed });
    latest.current.onFiles(handed);
  };
  const complain = (error: unknown): void =>
    setState(({ handed }) => ({ handed, problem: messageOf(error) }));

  useEffect(() => {
    let isWatching = folder !== undefined;
    const look = async (stampBefore?: string): Promise<void> => {
      if (!folder || !isWatching) return;
      let stamp = stampBefore;
      try {
        const listed = await listFolder(folder);
        if (isWatching && stampOf(listed) !== stamp) await take(listed, true);
        stamp = stampOf(listed);
      } catch (error) {
        // An editor may be in the middle of a save. The next look then puts this right.
        stamp = undefined;
        if (isWatching && stampBefore === undefined) complain(error);
      }
      setTimeout(() => look(stamp), LOOK_EVERY_MS);
    };
    void look();
    return () => {
      isWatching = false;
    };
  }, [folder]);

  return {
    ...state,
    watched: folder?.name,
    take(listed) {
      setFolder(undefined);
      take(listed, false).catch(complain);
    },
    watch: setFolder,
    leave() {
      setFolder(undefined);
      setState({});
    },
  };
}

function noWorkIn(files: HandedFile[], { assignment }: Choice): string {
  const names = assignment.files.map(({ name }) => `\`${name}\``);
  const extensions = assignment.languages.map(({ extensions: [usual] }) => `\`${usual}\``);
  const held = files.slice(0, 3).map(({ path }) => `\`${path}\``);
  return (
    `No work was found${held.length > 0 ? ` in ${listOf(files.length > 3 ? [...held, "the rest"] : held, "or")}` : ""}. ` +
    `${assignment.title} needs ${listOf(names)}, ending in ${listOf(extensions, "or")}.`
  );
}
