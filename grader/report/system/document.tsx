/** The frame of every page: its built styles, its one script, and a policy that allows nothing else. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { h, type JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import { readable } from "../../support/characters.js";
import { builtFile } from "../../support/system/installation.js";

interface Page {
  title: string;
  body: JSX.Element;
  /** These two are names of built files. */
  script?: string;
  style?: string;
  /** Its script may ask the server that served it. */
  isServed?: boolean;
}

export function htmlDocument({ title, body, script, style = "page.css", isServed }: Page): string {
  const code = script && readFileSync(builtFile(script), "utf8");
  const policy = [
    "default-src 'none'; style-src 'unsafe-inline'",
    code && `script-src 'sha256-${createHash("sha256").update(code).digest("base64")}'`,
    isServed && "connect-src 'self'",
  ];
  const html = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content={policy.filter(Boolean).join("; ")} />
        <title>{readable(title)}</title>
        <Verbatim tag="style" text={readFileSync(builtFile(style), "utf8")} />
      </head>
      <body>
        {body}
        {code && <Verbatim tag="script" text={code} />}
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(html)}\n`;
}

/** Only for our own files, and for JSON with no `<` in it. */
export function Verbatim({
  tag,
  text,
  ...attributes
}: Record<"tag" | "text", string> & Record<string, string>): JSX.Element {
  return h(tag, { ...attributes, dangerouslySetInnerHTML: { __html: text } });
}
