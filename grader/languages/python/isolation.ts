/**
 * Self-contained code can change nothing beyond its own names and catches nothing, so it needs no
 * fork, which is much of a case's cost. Whatever is not listed here is not self-contained.
 */

import type { Node } from "web-tree-sitter";
import type { Isolation } from "../../model/running/protocol.js";
import { namesIn } from "../../model/source/names.js";
import { field, type Import, type Unit } from "./outline/syntax.js";
import { nodesOfType, parentOf } from "./outline/tree-index.js";

const WAYS_OUT =
  /^(__(?!(name|author)__$).*|\w+_frame|[gs]etattr|delattr|globals|locals|vars|type|help|breakpoint|open|exec|eval)$/;
const UNSAFE_KEYWORDS = /^(import|try|with|class|async|await)$/;
/** By module. The host seeds `random` and sets `sys.argv` for each task. */
const HARMLESS_MEMBERS = new Map([
  ["math", /^(\*|[a-z]\w*)$/],
  ["operator", /^(add|sub|mul|truediv|floordiv|mod|neg|contains|itemgetter|truth|[lg][te]|eq|ne)$/],
  ["random", /^(choices?|randint|random|randrange|sample|seed|shuffle|uniform)$/],
  ["string", /^(ascii_\w+|digits|hexdigits|printable|punctuation|whitespace)$/],
  ["sys", /^(argv|exit|maxsize)$/],
  ["typing", /^(Any|Callable|Dict|Final|Iterable|List|Optional|Sequence|Set|Tuple|Union)$/],
]);
const ONLY_COMPUTES =
  /^(bisect|collections|copy|functools|heapq|itertools|operator|re|statistics|string|typing)$/;
const NEEDS_FORK =
  /\b(open|exec|eval|help|breakpoint|async|finally|BaseException|__(import|builtins|del)__|builtins)\b|\bexcept\s*:|^\s*with\b|\bsys\.(?!argv|exit|maxsize)/m;
const TARGET_LISTS =
  /_pattern$|^(pattern_list|expression_list|parenthesized_expression|tuple|list|list_splat)$/;

/**
 * A fork resets everything but files and processes, and the host sees those for itself. `steps` is
 * the code of the cases' `run` steps.
 */
export function isolationOf(units: Unit[], steps: string): Isolation {
  const imports = units.flatMap((unit) => unit.imports);
  if (!imports.every(isHarmless) || !units.every(isSelfContained)) return "reset";
  const imported = new Set(imports.flatMap(({ names }) => names.map(({ local }) => local)));
  const reachesOut = (word: string): boolean =>
    imported.has(word) || UNSAFE_KEYWORDS.test(word) || WAYS_OUT.test(word);
  return namesIn(steps).some(reachesOut) ? "reset" : "reload";
}

/**
 * What a trial leaves behind costs no point. So it is forked only for what a host sets up in a fork
 * alone, or where it could catch the error that ends it.
 */
export function trialIsolationOf(units: Unit[], steps: string): Isolation {
  const needsFork = (unit: Unit): boolean =>
    !unit.imports.every(
      (each) =>
        isHarmless(each) || (each.target.kind === "library" && ONLY_COMPUTES.test(each.module)),
    ) || NEEDS_FORK.test(unit.text);
  return units.some(needsFork) || /\bimport\b/.test(steps) || NEEDS_FORK.test(steps)
    ? "reset"
    : "reload";
}

function isHarmless({ module, target, names }: Import): boolean {
  const members = HARMLESS_MEMBERS.get(module);
  if (!members || target.kind !== "library") return false;
  return names.every(({ local, member }) => (member ? members.test(member) : local === module));
}

function isSelfContained(unit: Unit): boolean {
  const modules = new Set(
    unit.imports.flatMap(({ module, names }) => (names[0]?.member ? [] : module)),
  );
  const isHarmlessName = (name: Node): boolean =>
    modules.has(name.text) ? isHarmlessUse(name) : !WAYS_OUT.test(name.text);
  return (
    !unit.root.hasError &&
    !/\b(async|await)\b/.test(unit.text) &&
    nodesOfType(unit, "try_statement", "with_statement", "class_definition").length === 0 &&
    !nodesOfType(unit, "attribute").some(isAssignedTo) &&
    nodesOfType(unit, "identifier").every(isHarmlessName)
  );
}

/** A module is never passed around, so the source shows every member that is reached. */
function isHarmlessUse(name: Node): boolean {
  const parent = parentOf(name);
  const member = field(parent, "attribute");
  if (!member) return parent?.type === "dotted_name";
  return member.id === name.id || HARMLESS_MEMBERS.get(name.text)?.test(member.text) === true;
}

function isAssignedTo(node: Node): boolean {
  const parent = parentOf(node);
  if (!parent) return false;
  if (TARGET_LISTS.test(parent.type)) return isAssignedTo(parent);
  const assigns = /assignment$|^for_/.test(parent.type) && field(parent, "left")?.id === node.id;
  return assigns || parent.type === "delete_statement";
}
