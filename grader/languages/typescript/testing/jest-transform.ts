/** Turns TypeScript and ES modules into what jest runs. Every line stays where it was. */

import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { type Transform, transform } from "sucrase";

const MODULE_SYNTAX = /^\s*(import\s*[\w{*"']|export\s*[\w{*])|[;}]\s*export\s|\bimport\.meta\b/m;

export default {
  process(source: string, filename: string): { code: string } {
    const isModule = MODULE_SYNTAX.test(source);
    const meta = {
      main: false,
      url: pathToFileURL(filename).href,
      filename,
      dirname: dirname(filename),
    };
    const text = source
      .replace(/^\uFEFF?#!.*/, "")
      .replace(/\bimport\.meta\b/g, () => `Object(${JSON.stringify(meta)})`)
      // Only the `jest` that every file is given has its mocks moved above the imports.
      .replace(
        /(?<=\bimport\s*\{[^}]*)\bjest\b\s*,?(?=[^}]*\}\s*from\s*["']@jest\/globals)/,
        (name) => name.replace(/\S/g, ""),
      );
    const transforms: Transform[] = [];
    if (filename.endsWith("ts")) transforms.push("typescript");
    if (isModule || /\bimport\(/.test(text)) transforms.push("imports", "jest");
    const { code } = transform(text, { transforms, disableESTransforms: true, filePath: filename });
    // So that an error names the function that is missing.
    const plain = code.replace(/\b(_\w+\.[\w$]+)\.call\(void 0, /g, "$1(");
    // A module may declare the names that a script is given, such as `__dirname`.
    return { code: isModule ? `"use strict";{${plain}\n}` : plain };
  },
};
