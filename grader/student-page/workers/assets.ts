import { fromBase64 } from "@exodus/bytes/base64.js";
import { decompress, initSync } from "brotli-dec-wasm/web";
import * as decoder from "brotli-dec-wasm/web/bg.wasm";
import type { Asset } from "../course.js";

/** Gives an asset as the page holds it, or nothing if it has none such. */
export type PackedAssets = (name: Asset) => Promise<string | undefined>;

/** Most come after the page's script, so that the editor need not wait for them. */
export const assetsInPage: PackedAssets = async (name) => {
  // An element is whole once the next has begun.
  while (document.readyState === "loading" && !document.getElementById(name)?.nextSibling)
    await new Promise((resume) => setTimeout(resume, 5));
  return document.getElementById(name)?.textContent ?? undefined;
};

/** Browsers can unpack gzip themselves, but a page with Python would then be 2 MB larger. */
export async function unpack(assets: PackedAssets, name: Asset): Promise<Uint8Array<ArrayBuffer>> {
  const packed = await assets(name);
  if (packed === undefined)
    throw new Error(`This page is incomplete: it has no ${name}. Download it again.`);
  initSync({ module: Reflect.get(decoder, "default") });
  return decompress(fromBase64(packed)) as Uint8Array<ArrayBuffer>;
}

export async function unpackText(assets: PackedAssets, name: Asset): Promise<string> {
  return new TextDecoder().decode(await unpack(assets, name));
}
