/** Tries each thing that grading needs of this machine, and says how to mend what fails. */

import { rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename } from "node:path";
import { installCommands } from "../../../author/bundle/install-commands.js";
import { messageOf } from "../../../model/errors.js";
import { indent, wrap } from "../../../report/terminal/style.js";
import { findSandbox } from "../../../run/pty/sandbox.js";
import { emptyWork } from "../../../submissions/recognise.js";
import { unique } from "../../../support/collections.js";
import { makeTemporaryFolder } from "../../../support/system/files.js";
import { packageRoot } from "../../../support/system/installation.js";
import { plural } from "../../../support/words.js";
import { assignmentsFor, type CourseFlags } from "../../course.js";
import { languagesFor } from "../../languages.js";
import { EXIT, printLines, terminalStyle } from "../../output.js";
import { replaceableInstall } from "./installed-command.js";

const LEAST_FREE_MB = 500;

interface MachineCheck {
  name: string;
  /** Grading works without it. */
  isOptional?: boolean;
  /** Says what it found, or throws what to do. */
  look(): Promise<string>;
  /** Shown after what it throws, and never wrapped, so that they can be pasted. */
  commands?: string[];
}

export async function run(flags: CourseFlags): Promise<number> {
  const { colours, width } = terminalStyle();
  let status: number = EXIT.ok;
  for (const { name, isOptional, look, commands = [] } of checksFor(flags)) {
    try {
      printLines([`${colours.green("✓")} ${name}: ${await look()}`]);
    } catch (error) {
      const mark = isOptional ? colours.yellow("!") : colours.red("✗");
      const advice = [...wrap(messageOf(error), width - 4), ...indent(commands, 2)];
      printLines([`${mark} ${name}`, ...indent(advice, 4)]);
      if (!isOptional) status = EXIT.couldNotGrade;
    }
  }
  return status;
}

function checksFor(flags: CourseFlags): MachineCheck[] {
  const runtimes = languagesFor(flags).map((language, index) => ({
    name: `Work in ${language.id}`,
    isOptional: index > 0,
    look: async () => Object.values(await language.runtime()).join(" "),
  }));
  return [
    ...runtimes,
    { name: "Terminals", look: tryPty },
    { name: "The sandbox", isOptional: true, look: trySandbox },
    { name: "The course", look: () => tryCourse(flags) },
    { name: "The temporary disk", look: tryDisk },
    installCheck(),
  ];
}

async function tryPty(): Promise<string> {
  try {
    const { spawn } = await import("node-pty");
    await new Promise((done) => spawn("/bin/sh", ["-c", ":"], {}).onExit(done));
    return "a program can be run on one";
  } catch (error) {
    throw new Error(
      `${messageOf(error)}. Install grade again. On Linux it needs glibc 2.28 or later, which Alpine lacks, and /dev/pts.`,
    );
  }
}

async function trySandbox(): Promise<string> {
  const found = await findSandbox([]);
  if ("program" in found) return found.program;
  const remedy = /uid map|RTM_NEWADDR/.test(found.unavailable)
    ? 'On Ubuntu 24.04, give /usr/bin/bwrap an AppArmor profile that has the rule "userns,".'
    : "On Debian or Ubuntu, run: sudo apt install bubblewrap";
  throw new Error(
    `Programs run with all your rights, because ${found.unavailable}. That is fine for your own work. ${remedy}`,
  );
}

/** A language that this machine lacks altogether has been said already. */
async function tryCourse(flags: CourseFlags): Promise<string> {
  // Loaded only now, since it needs node-pty, and a doctor must start without that.
  const { checkRequirements } = await import("../../../run/prepare.js");
  const assignments = assignmentsFor(flags);
  const nobody = { student: "", location: "", files: [], refused: [] };
  const problems: string[] = [];
  for (const language of languagesFor(flags)) {
    if (!(await language.runtime().catch(() => undefined))) continue;
    for (const assignment of assignments)
      await checkRequirements(emptyWork(nobody, assignment, language)).catch((error) =>
        problems.push(messageOf(error)),
      );
  }
  if (problems.length > 0) throw new Error(unique(problems).join(" "));
  return `${plural(assignments.length, "assignment")}, with every package that is needed`;
}

async function tryDisk(): Promise<string> {
  const remedy = "Free some space, or set TMPDIR to another folder.";
  try {
    rmSync(makeTemporaryFolder(), { recursive: true });
  } catch (error) {
    throw new Error(`${tmpdir()} cannot be written (${messageOf(error)}). ${remedy}`);
  }
  const { bavail, bsize } = statfsSync(tmpdir());
  const free = Math.floor((bavail * bsize) / 2 ** 20);
  const found = `${free} MB free in ${tmpdir()}`;
  if (free < LEAST_FREE_MB) throw new Error(`There is only ${found}. ${remedy}`);
  return found;
}

function installCheck(): MachineCheck {
  const copy = replaceableInstall();
  const look = async (): Promise<string> => {
    if (copy === undefined) return packageRoot;
    throw new Error(
      `"npm update -g" could replace ${copy} with a stranger's package of that name. Install it again this way, with the name of your own file:`,
    );
  };
  const commands = copy === undefined ? [] : installCommands(basename(copy), "FILE.tgz");
  return { name: "The install", isOptional: true, look, commands };
}
