/** Built as a file of its own, which a host loads only for trials. The analyser bundles it too. */
import { transform } from "sucrase";

/** To JavaScript, with every line where it was. It throws on a syntax error. */
export function transpile(source: string): string {
  return transform(source, {
    transforms: ["typescript"],
    keepUnusedImports: true,
    disableESTransforms: true,
  }).code;
}
