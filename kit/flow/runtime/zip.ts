/* A compiled spec can use no package for the zip file of a trace. Zip64, for 4 GB or 65,535 entries, is refused. */

import { crc32, deflateRawSync, inflateRawSync } from 'node:zlib';

const ZIP_MARKS = { file: 0x04034b50, listed: 0x02014b50, end: 0x06054b50 };
const DEFLATED = 8;

/** Returns the content of each entry, by its name. */
export function readZip(zip: Buffer): Map<string, Buffer> {
  const end = zip.length - 22;
  const count = zip.readUInt16LE(end + 10);
  if (zip.readUInt32LE(end) !== ZIP_MARKS.end || count === 0xffff) throw new Error('It is no plain zip file.');
  const entries = new Map<string, Buffer>();
  for (let at = zip.readUInt32LE(end + 16), index = 0; index < count; index++) {
    const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
    const header = zip.readUInt32LE(at + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const data = zip.subarray(start, start + zip.readUInt32LE(at + 20));
    entries.set(
      zip.toString('utf8', at + 46, nameEnd),
      zip.readUInt16LE(at + 10) === DEFLATED ? inflateRawSync(data) : data,
    );
    at = nameEnd + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  }
  return entries;
}

export function writeZip(entries: Map<string, Buffer>): Buffer {
  const short = (...values: number[]): Buffer => Buffer.from(values.flatMap((value) => [value & 0xff, value >>> 8]));
  const long = (...values: number[]): Buffer => short(...values.flatMap((value) => [value & 0xffff, value >>> 16]));
  const files: Buffer[] = [];
  const listed: Buffer[] = [];
  let offset = 0;
  for (const [text, content] of entries) {
    const [name, data] = [Buffer.from(text), deflateRawSync(content)];
    // These are the version, the flag for UTF-8, the method, the time and the date, and then the checksum and sizes.
    const fields = [
      short(20, 0x800, DEFLATED, 0, 33),
      long(crc32(content), data.length, content.length),
      short(name.length, 0),
    ];
    const file = Buffer.concat([long(ZIP_MARKS.file), ...fields, name, data]);
    files.push(file);
    listed.push(long(ZIP_MARKS.listed), short(20), ...fields, short(0, 0, 0), long(0, offset), name);
    offset += file.length;
  }
  const list = Buffer.concat(listed);
  const end = [long(ZIP_MARKS.end), short(0, 0, entries.size, entries.size), long(list.length, offset), short(0)];
  return Buffer.concat([...files, list, ...end]);
}
