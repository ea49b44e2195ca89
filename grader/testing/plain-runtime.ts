/** Runs a command on a pty with none of the grader's hooks, typing where a dialogue does. */

import { spawn } from "node-pty";
import { onTestFinished } from "vitest";
import { type Line, NO_MORE_INPUT, plainLine } from "../model/running/dialogue.js";
import { END_OF_INPUT } from "../model/running/protocol.js";
import { Screen } from "../run/screen.js";
import { packageRoot } from "../support/system/installation.js";

const END = /<<status (\d+)>>/;

export function runPlainly(command: string[], cwd: string, dialogue: Line[]) {
  const env = {
    TERM: "dumb",
    NO_COLOR: "1",
    LANG: "C.UTF-8",
    PATH: process.env.PATH,
    NODE_PATH: `${packageRoot}/node_modules`,
  };
  const script = '"$@"; printf "<<status %d>>" $?; exec sleep 600';
  const pty = spawn("/bin/sh", ["-c", script, "sh", ...command], { cwd, env, cols: 80 });
  onTestFinished(() => pty.kill("SIGKILL"));
  const screen = new Screen();
  let next = 0;
  let echoed = true;
  const typeIfAsked = () => {
    const index = dialogue.findIndex(({ typed }, at) => at >= next && typed !== undefined);
    const lines = screen.read();
    const prompt = lines.at(-1)?.open ? lines.pop()?.text : "";
    const { text, typed } = dialogue[index] ?? {};
    if (!echoed || typed === undefined || lines.length !== index || prompt !== text) return;
    next = index + 1;
    screen.type(typed, []);
    echoed = typed === NO_MORE_INPUT;
    // A key at a time, as a person types, since some libraries take more for a control sequence.
    const keys = echoed ? [END_OF_INPUT] : [...typed, "\r"];
    for (const [at, key] of keys.entries()) setTimeout(() => pty.write(key), 60 * (at + 1));
  };
  return new Promise<{ dialogue: Line[]; status: number }>((resolve) => {
    typeIfAsked();
    pty.onData((chunk) => {
      screen.write(chunk.replace(END, ""));
      echoed ||= chunk.includes("\n");
      const status = END.exec(chunk)?.[1];
      if (status) resolve({ dialogue: screen.read().map(plainLine), status: Number(status) });
      else typeIfAsked();
    });
  });
}
