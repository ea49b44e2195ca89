/** Follows a page of the manual as its reader would. */

import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect } from "vitest";
import { writeWithFolders } from "../support/system/files.js";
import { BIN, NO_CERTIFICATES } from "./cli.js";
import { codeBlocksOf } from "./docs.js";
import { folderWith } from "./folders.js";

/** Writes the files that the page names, and runs its `console` blocks. Gives the commands run. */
export async function follow(page: string, cwd: string): Promise<string[]> {
  const tools = folderWith();
  symlinkSync(BIN, join(tools, "grade"));
  const env = { ...NO_CERTIFICATES, PATH: `${tools}:${process.env.PATH}` };
  const commands: string[] = [];
  for (const { language, path, text } of codeBlocksOf(page)) {
    // In YAML, the line that names the file counts in the line numbers that the page shows.
    if (path) writeWithFolders(join(cwd, path), language === "yaml" ? `# ${path}\n${text}` : text);
    for (const session of language === "console" ? text.split(/^\$ /m).slice(1) : []) {
      const [command = "", ...shown] = session.trimEnd().split("\n");
      const input = shown.flatMap((line) => /^Your guess: (.*)/.exec(line)?.[1] ?? []).join("\n");
      const running = execa("sh", ["-c", `exec ${command}`], { cwd, env, input, reject: false });
      const serves = command.startsWith("grade mark");
      if (serves) {
        const [printed] = await once(running.stdout, "data");
        const answer = await fetch(/http\S+/.exec(printed)?.[0] ?? "").finally(() =>
          running.kill(),
        );
        expect(answer.status).toBe(200);
      }
      const { stdout, stderr, exitCode } = await running;
      // 1 only says that points were lost.
      if (!serves) expect([0, 1], `${command}\n${stderr}`).toContain(exitCode);
      expectInOrder(stdout, shown, command);
      commands.push(command);
    }
  }
  return commands;
}

function expectInOrder(output: string, lines: string[], command: string): void {
  let rest = output;
  for (const line of lines) {
    expect(rest, command).toContain(line);
    rest = rest.slice(rest.indexOf(line) + line.length);
  }
}
