// A link carries its puzzle in its fragment, which no server sees: `#edit=…` or `#play=…`, deflated and in Base64.

import { fromBase64, streamOf, toBase64 } from "./bytes.ts";

export const MOST_BYTES = 4 << 20;

export type Purpose = "edit" | "play";

export interface Link {
  purpose: Purpose;
  text: string;
  /** The rest of the fragment. */
  settings: URLSearchParams;
}

export async function linkTo({ purpose, text, settings }: Link): Promise<string> {
  const deflated = await new Response(streamOf(text).pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const packed = toBase64(new Uint8Array(deflated)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.href.split("#")[0]}#${new URLSearchParams([[purpose, packed], ...settings])}`;
}

/** It throws if the link is damaged, which the checksum tells, or holds too much. */
export async function followedLink(): Promise<Link | undefined> {
  const settings = new URLSearchParams(location.hash.slice(1));
  const purpose = (["edit", "play"] as const).find((key) => settings.has(key));
  if (!purpose) return undefined;
  const packed = (settings.get(purpose) ?? "").replaceAll("-", "+").replaceAll("_", "/");
  const reader = streamOf(fromBase64(packed)).pipeThrough(new DecompressionStream("deflate")).pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    if (text.length > MOST_BYTES) throw new RangeError("the link holds too much");
  }
  return { purpose, text, settings };
}
