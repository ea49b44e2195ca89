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
  /** Further directives, and further sources of scripts. */
  allowed?: { policy: string[]; scripts?: string[] };
  /** Its address, which the policy must allow. */
  icon?: string;
  /** What the script need not wait for. */
  after?: JSX.Element;
}

export function htmlDocument(page: Page): string {
  const { title, body, script, style = "page.css", allowed, icon, after } = page;
  const code = script && inlineScript(script);
  const scripts = [...(code ? [sourceFor(code)] : []), ...(allowed?.scripts ?? [])];
  const policy = [
    "default-src 'none'; style-src 'unsafe-inline'",
    code && `script-src ${scripts.join(" ")}`,
    ...(allowed?.policy ?? []),
  ];
  const html = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content={policy.filter(Boolean).join("; ")} />
        <title>{readable(title)}</title>
        {icon && <link rel="icon" href={icon} />}
        <Verbatim tag="style" text={readFileSync(builtFile(style), "utf8")} />
      </head>
      <body>
        {body}
        {code && <Verbatim tag="script" text={code} />}
        {after}
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(html)}\n`;
}

/** A built script. In a page, `<!--` could keep its end from being seen. */
export function inlineScript(name: string): string {
  return readFileSync(builtFile(name), "utf8").replaceAll("<!--", "\\x3C!--");
}

/** What lets this very script run. */
export function sourceFor(code: string): string {
  return `'sha256-${createHash("sha256").update(code).digest("base64")}'`;
}

/** JSON for the page's script. */
export function Data({ id, value }: { id: string; value: unknown }): JSX.Element {
  const json = JSON.stringify(value).replaceAll("<", "\\u003c");
  return <Verbatim tag="script" type="application/json" id={id} text={json} />;
}

/** Only for our own files, and for JSON with no `<` in it. */
export function Verbatim({
  tag,
  text,
  ...attributes
}: Record<"tag" | "text", string> & Record<string, string>): JSX.Element {
  return h(tag, { ...attributes, dangerouslySetInnerHTML: { __html: text } });
}
