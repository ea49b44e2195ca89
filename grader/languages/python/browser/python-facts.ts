/** What the instructor's Python has. A page is told this when it is made, and its host follows it. */

export interface PythonFacts {
  version: [number, number];
  standardModules: string[];
  /** Of each of the offered modules. */
  members: Record<string, string[]>;
  /** The number and the words of each error of the system, by its name. */
  systemErrors: Record<string, [number, string]>;
  /** The modules that each of the course's packages gives, where it is installed. */
  packages: Record<string, string[] | undefined>;
}

/** The standard modules that need no process, thread, screen or network, and so work in a worker. */
export const OFFERED_MODULES =
  `__future__ abc argparse array atexit base64 binascii bisect builtins calendar
  cmath codecs collections contextlib copy csv dataclasses datetime decimal difflib enum fileinput
  fnmatch fractions functools getpass glob hashlib heapq html io itertools json keyword logging math numbers
  operator os pathlib pickle pprint queue random re secrets statistics string struct sys textwrap time
  traceback types typing unicodedata unittest warnings weakref`.split(/\s+/);
