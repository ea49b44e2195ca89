/** Cuts text that was pasted from a handout into terminal runs. */

export interface PastedRun {
  /** The words of the `$ command` line above it. */
  command: string[];
  commandIndent: number;
  /** The number, in the file, of its first line. */
  firstLine: number;
  lines: string[];
}

const SHELL_PROMPT = /^(\s*)(?:[\w.@:~/()-]*\s?)\$ +(.*)$/;

/** `programs` are those that start a source file. */
export function splitRuns(text: string, programs: string[]): PastedRun[] {
  // Web pages indent with no-break spaces.
  const lines = text.replaceAll("\u00A0", " ").split("\n");
  const commands = lines.map((line) => commandIn(line, [...programs, "grade", "java", "./"]));
  const starts = commands.flatMap((command, index) => (command ? index : []));
  const runs = starts.map((start, position): PastedRun => {
    const { indent = 0, words = [] } = commands[start] ?? {};
    const body = lines.slice(start + 1, starts[position + 1]);
    // Prose after an indented run stands further left, and a bare $ is the shell's next prompt.
    const end = body.findIndex(
      (line) => line.trim() === "$" || (line.trim() !== "" && indentOf(line) < indent),
    );
    const own = end < 0 ? body : body.slice(0, end);
    return { command: words, commandIndent: indent, firstLine: start + 2, lines: own };
  });
  if (runs.length === 0) runs.push({ command: [], commandIndent: 0, firstLine: 1, lines });
  return runs.map(trimmed).filter((run) => run.lines.length > 0);
}

/** The run without blank lines at either end. */
export function trimmed(run: PastedRun): PastedRun {
  const filled = (line: string): boolean => line.trim() !== "";
  const start = Math.max(run.lines.findIndex(filled), 0);
  return {
    ...run,
    firstLine: run.firstLine + start,
    lines: run.lines.slice(start, run.lines.findLastIndex(filled) + 1),
  };
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** A program may print "Price: $ 5", so a command line is one that looks like a shell's. */
function commandIn(
  line: string,
  programs: string[],
): { indent: number; words: string[] } | undefined {
  const [, indent, command] = SHELL_PROMPT.exec(line.trimEnd()) ?? [];
  if (indent === undefined || command === undefined || /^[\d.,-]+$/.test(command)) return undefined;
  const words = command.split(/\s+/);
  const isCommand = words.length === 1 || programs.some((program) => command.startsWith(program));
  return isCommand ? { indent: indent.length, words } : undefined;
}
