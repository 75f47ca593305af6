import load, { BEST_COMPRESSION, FINISH, NO_FLUSH, STREAM_END, StatusError } from "./zlib.js";

export default async function main(print: (line: string) => void) {
  const zlib = await load();
  const text = new TextEncoder().encode("to be or not to be, ".repeat(1000));

  const packed = zlib.compress2(text, BEST_COMPRESSION);
  const unpacked = zlib.uncompress(text.length, packed);
  print(`${text.length} bytes in ${packed.length}, with the checksum ${zlib.crc32(0, unpacked).toString(16)}`);

  // A stream takes and gives its data in pieces.
  using stream = zlib.inflateInit_();
  stream.next_in = packed;
  let [pieces, checksum] = [0, 0];
  for (let status = 0; status !== STREAM_END; pieces++) {
    stream.avail_out = 4096;
    status = zlib.inflate(stream, NO_FLUSH);
    checksum = zlib.crc32(checksum, stream.next_out);
  }
  print(`${stream.total_out} bytes in ${pieces} pieces, with the checksum ${checksum.toString(16)}`);

  try {
    using broken = zlib.inflateInit_();
    broken.next_in = text;
    broken.avail_out = 16;
    zlib.inflate(broken, FINISH);
  } catch (error) {
    if (!(error instanceof StatusError)) throw error;
    print(`${error.message} (${error.code})`);
  }

  const [short, sizes] = [zlib.compress2(text.subarray(0, 20), 1), new Set<number>()];
  for (let i = 0; i < 100_000; i++) {
    using each = zlib.inflateInit_();
    each.next_in = short;
    each.avail_out = 20;
    zlib.inflate(each, FINISH);
    sizes.add(zlib.memory.buffer.byteLength);
  }
  print(`the memory grew ${sizes.size - 1} times in 100000 rounds`);
}
