import type { Parser, Tree } from "web-tree-sitter";
import { type Inspection, type InspectionNeeds, TooDeep } from "../../../model/language.js";
import { codeFor, isolationOf } from "../code.js";
import { syntaxTreeOf } from "../edits/syntax.js";
import { findVariants } from "../edits/variants.js";
import type { Source } from "../sources.js";
import { withExplicitContinuations } from "./brackets.js";
import { type Import, importsIn, Names } from "./names.js";
import { outlineOf } from "./outline.js";
import { placeOf, pythonParser, type Unit } from "./syntax.js";
import { nodeDeeperThan } from "./tree-index.js";

/** Reads the entry files and all that they import. Syntax errors are left to Python itself. */
export async function readSources(
  sources: Source[],
  entries: string[],
  standardModules: string[],
  needs: InspectionNeeds,
): Promise<Inspection> {
  const parser = await pythonParser();
  const libraries = [...standardModules, ...(needs.packages?.names ?? [])];
  const allPaths = sources.map(({ path }) => path);
  const trees: Tree[] = [];
  const imports = new Map<Unit, Import[]>();
  try {
    const paths = new Set(entries);
    for (const path of paths) {
      const source = sources.find((candidate) => candidate.path === path);
      const tree = source && parse(parser, source.text);
      if (!source || !tree) continue;
      trees.push(tree);
      const unit = { ...source, root: tree.rootNode };
      checkDepth(unit);
      imports.set(unit, importsIn(unit, allPaths, libraries));
      for (const { target } of imports.get(unit) ?? [])
        if (target.kind === "file") paths.add(target.path);
    }
    const names = new Names(imports);
    const own = [...imports.keys()].filter(({ provided }) => !provided);
    const text = needs.snippets?.join("\n") ?? "";
    const stepsTree = text === "" ? null : parse(parser, text);
    if (stepsTree) trees.push(stepsTree);
    const steps = stepsTree && { path: "<steps>", text, provided: true, root: stepsTree.rootNode };
    const outline = outlineOf(imports, names, needs.tested ?? [], steps ?? undefined);
    return {
      partialOutline: outline,
      outline: async () => outline,
      code: codeFor(imports, names, needs),
      isolation: isolationOf(imports, needs.snippets),
      syntax: needs.trials
        ? Object.fromEntries(
            own
              .filter(({ root }) => !root.hasError)
              .map((unit) => [unit.path, syntaxTreeOf(unit, names)]),
          )
        : undefined,
      variants: needs.variants ? own.flatMap((unit) => findVariants(unit, names)) : undefined,
    };
  } finally {
    for (const tree of trees) tree.delete();
  }
}

function parse(parser: Parser, text: string): Tree | null {
  const tree = parser.parse(text);
  if (!tree?.rootNode.hasError) return tree;
  tree.delete();
  return parser.parse(withExplicitContinuations(text));
}

function checkDepth(unit: Unit): void {
  const node = nodeDeeperThan(TooDeep.LIMIT, unit.root.tree);
  if (node) throw new TooDeep(placeOf(unit, node));
}
