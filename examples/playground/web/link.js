// A link carries a program and its options after the "#", which browsers send to no server.

/** @typedef {{source: string, level: string, retarget: boolean}} Shared */

/** The most bytes of source in a link. A short link could otherwise unpack to gigabytes. */
const largest = 8 << 20;
const tooLarge = "a link holds at most 8 MiB of IR";

/** @param {Shared} shared */
export async function makeLink({ source, level, retarget }) {
  const text = new Blob([source]);
  if (text.size > largest) throw new RangeError(tooLarge);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const fields = new URLSearchParams({ level });
  if (retarget) fields.set("retarget", "1");
  fields.set("ir", base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  return new URL(`#${fields}`, location.href).href;
}

/**
 * @param {string} hash
 * @returns {Promise<Shared | undefined>} nothing if it carries no program
 */
export async function readLink(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const base64 = fields.get("ir")?.replaceAll("-", "+").replaceAll("_", "/");
  if (base64 === undefined) return undefined;
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, next) {
      size += chunk.length;
      if (size > largest) throw new RangeError(tooLarge);
      next.enqueue(chunk);
    },
  });
  try {
    const packed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
    const text = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    const source = (await new Response(text).text()).replace(/\r\n?/g, "\n"); // as the editor has it
    return { source, level: fields.get("level") ?? "", retarget: fields.has("retarget") };
  } catch {
    throw new Error(size > largest ? tooLarge : "it is damaged or cut short");
  }
}
