// The smallest ZIP writer: it stores files as they are. The evidence is put together here, in the
// player's browser, so that the receipts never depend on the host.

const CRC = Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

const crc32 = (data) => ~data.reduce((crc, byte) => CRC[(crc ^ byte) & 255] ^ (crc >>> 8), -1);
const two = (value) => [value & 255, (value >>> 8) & 255];
const four = (value) => [...two(value), ...two(value >>> 16)];
const FIRST_OF_1980 = 33;

export function zip(files) {
  const parts = [];
  const directory = [];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const name = new TextEncoder().encode(path);
    const data = typeof content === "string" ? new TextEncoder().encode(content) : content;
    const shared = [20, 0, 0, 0, FIRST_OF_1980].flatMap(two);
    shared.push(...[crc32(data), data.length, data.length].flatMap(four), ...four(name.length));
    const header = Uint8Array.from([...four(0x04034b50), ...shared, ...name]);
    directory.push(...four(0x02014b50), ...two(20), ...shared, ...Array(10).fill(0));
    directory.push(...four(offset), ...name);
    parts.push(header, data);
    offset += header.length + data.length;
  }
  const count = two(Object.keys(files).length);
  const end = [...four(0x06054b50), ...four(0), ...count, ...count];
  end.push(...four(directory.length), ...four(offset), ...two(0));
  return new Blob([...parts, Uint8Array.from([...directory, ...end])], { type: "application/zip" });
}
