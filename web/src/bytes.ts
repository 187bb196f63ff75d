import type { Bytes } from "./core";

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export function toBase64(bytes: Bytes): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** Passes bytes through a CompressionStream or a DecompressionStream. */
export async function transform(
  bytes: Bytes,
  stream: CompressionStream | DecompressionStream,
  maxLength = Infinity,
): Promise<Bytes> {
  const reader = new Response(bytes).body?.pipeThrough<Bytes>(stream).getReader();
  const chunks: Bytes[] = [];
  let length = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    length += next.value.length;
    if (length > maxLength) throw new Error("it unpacks to too much");
    chunks.push(next.value);
  }
  const whole = new Uint8Array(length);
  chunks.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0);
  return whole;
}
