// A link holds its listing after `#listing=`: JSON, gzipped, in base64url. That part of an address
// is never sent to the server.

import { fromBase64, toBase64, transform } from "../bytes";
import { isListing } from "./projects";
import type { Files, Listing } from "./projects";

const MARK = "#listing=";
const MAX_UNPACKED_BYTES = 8 << 20;
/** Firefox takes no longer address. */
const MAX_LINK_LENGTH = 1_000_000;

export async function toLink({ name, text, model }: Listing, files: Files): Promise<string> {
  const encoded = Object.fromEntries([...files].map(([name, bytes]) => [name, toBase64(bytes)]));
  const json = new TextEncoder().encode(JSON.stringify({ name, text, model, files: encoded }));
  const packed = toBase64(await transform(json, new CompressionStream("gzip")));
  if (json.length > MAX_UNPACKED_BYTES || packed.length > MAX_LINK_LENGTH) {
    throw new Error(
      "This listing and its files are too big for a link. Download it as a web page instead.",
    );
  }
  const safe = packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(MARK + safe, location.href).href;
}

export async function fromLink(hash: string): Promise<{ listing: Listing; files: Files }> {
  try {
    if (!hash.startsWith(MARK)) throw new Error("no mark");
    const packed = fromBase64(hash.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/"));
    const json = await transform(packed, new DecompressionStream("gzip"), MAX_UNPACKED_BYTES);
    const found: unknown = JSON.parse(new TextDecoder().decode(json));
    if (!isListing(found)) throw new Error("no listing");
    const { name, text, model, files = {} } = found as Listing & { files?: Record<string, string> };
    const decoded = Object.entries(files).map(
      ([name, bytes]) => [name, fromBase64(bytes)] as const,
    );
    return { listing: { name, text, model }, files: new Map(decoded) };
  } catch {
    throw new Error(
      "This link is damaged or cut short, so its listing cannot be read. Your own work is untouched.",
    );
  }
}
