/** Runs the built command, as a user would. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { spawn } from "node-pty";
import { onTestFinished, vi } from "vitest";
import { packageRoot } from "../support/system/installation.js";

export const BIN = join(packageRoot, "bin/grade.js");

/** To load more certificates triples the time that Node takes to start, and the command needs none. */
export const NO_CERTIFICATES = { NODE_EXTRA_CA_CERTS: "" };

export function gradeCommand(args: string[], cwd = packageRoot, env: Record<string, string> = {}) {
  return execa(process.execPath, [BIN, ...args], {
    cwd,
    env: { ...NO_CERTIFICATES, ...env },
    reject: false,
    stdin: "ignore",
  });
}

export function until(condition: () => unknown): Promise<unknown> {
  return vi.waitUntil(condition, { timeout: 30_000, interval: 10 });
}

/** The command on a terminal of its own. */
export function onTerminal(args: string[], cwd = packageRoot, env: Record<string, string> = {}) {
  const pty = spawn(process.execPath, [BIN, ...args], {
    cwd,
    cols: 80,
    env: { ...process.env, ...NO_CERTIFICATES, NO_COLOR: "1", ...env },
  });
  let screen = "";
  let read = 0;
  pty.onData((chunk) => {
    screen += chunk.replaceAll("\r", "");
  });
  const exited = new Promise<number>((resolve) =>
    pty.onExit(({ exitCode, signal }) => resolve(signal ? 128 + signal : exitCode)),
  );
  onTestFinished(async () => {
    pty.kill("SIGTERM");
    await exited;
  });
  /** Waits for text that comes after all that was waited for before. */
  const sees = async (text: string): Promise<void> => {
    await until(() => screen.includes(text, read)).catch(() => {
      throw new Error(`The terminal never showed "${text}". It shows:\n${screen}`);
    });
    read = screen.indexOf(text, read) + text.length;
  };
  const answer = async (prompt: string, typed: string): Promise<void> => {
    await sees(prompt);
    pty.write(`${typed}\r`);
  };
  return { pty, exited, sees, answer, screen: () => screen };
}

/** The command lines of running processes that mention this text. Linux only. */
export function processesMentioning(text: string): string[] {
  const commandOf = (pid: string): string => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8");
    } catch {
      return "";
    }
  };
  const pids =
    process.platform === "linux" ? readdirSync("/proc").filter((name) => /^\d+$/.test(name)) : [];
  return pids.map(commandOf).filter((command) => command.includes(text));
}
