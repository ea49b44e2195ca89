import { Language, type Node, Parser, type Tree } from "web-tree-sitter";

/** Gives the path or the address of `web-tree-sitter.wasm` or `tree-sitter-python.wasm`. */
export type LocateWasm = (name: string) => string;

/** Strings and comments whole, so that a bracket inside one is not counted. */
const TOKEN =
  /("""|''')(?:\\[\s\S]|[^\\])*?\1|(["'])(?:\\[\s\S]|[^\\\n])*?\2|#.*|\\\n|[()[\]{}\n]/g;

let loading: Promise<Parser> | undefined;

/** Trees live in WebAssembly's memory, so they last only as long as `use` runs. */
export async function withParser<Result>(
  locate: LocateWasm,
  use: (parse: (text: string) => Node) => Result,
): Promise<Result> {
  loading ??= Parser.init({ locateFile: () => locate("web-tree-sitter.wasm") }).then(async () =>
    new Parser().setLanguage(await Language.load(locate("tree-sitter-python.wasm"))),
  );
  const parser = await loading;
  const trees: Tree[] = [];
  const parse = (text: string): Node => {
    // There is always a tree, since the parser has a language and is never cancelled.
    const tree = parser.parse(text) as Tree;
    trees.push(tree);
    return tree.rootNode;
  };
  try {
    return use((text) => {
      const root = parse(text);
      return root.hasError ? parse(withExplicitContinuations(text)) : root;
    });
  } finally {
    for (const tree of trees) tree.delete();
  }
}

/**
 * tree-sitter's grammar ends a block when a line inside brackets is indented less, which Python
 * allows. This marks each such line break as a continuation. Every token keeps its line and column.
 */
function withExplicitContinuations(text: string): string {
  let depth = 0;
  return text.replace(TOKEN, (token) => {
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth = Math.max(depth - 1, 0);
    else if (depth > 0 && token === "\n") return "\\\n";
    else if (depth > 0 && token.startsWith("#")) return "";
    return token;
  });
}
