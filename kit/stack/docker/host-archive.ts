import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { type Headers, pack } from 'tar-fs';
import { statOf } from '../isolation/host-paths.ts';

/**
 * How a container sees the owners of the host's files. A copy must give access to the same users as the mount would.
 */
export type Ownership = 'as on the host' | 'this user is root' | 'open to all';

export interface ArchiveEntry {
  source: string;
  /** The entry's name in the archive. */
  name: string;
}

/** A file or folder of the host as a tar stream, with its owners and modes. */
export function archiveOf(
  { source, name }: ArchiveEntry,
  ownership: Ownership,
  isLeftOut: (path: string) => boolean,
): Readable {
  const map = (header: Headers): Headers => ({
    ...withOwnership(header, ownership),
    name: posix.join(name, header.name),
  });
  const options = { map, ignore: isLeftOut, umask: 0, strict: false };
  return Readable.from(pack(source, options));
}

/**
 * A tar stream of files and folders without their content, which this user may not be allowed to read. A missing path
 * becomes a folder that is open to all.
 */
export function emptyArchiveOf(entries: ArchiveEntry[], ownership: Ownership): Readable {
  const headers = entries.map(({ source, name }) => {
    const stats = statOf(source);
    const { uid = 0, gid = 0, mode = 0o777, mtime = new Date() } = stats ?? {};
    const type = stats && !stats.isDirectory() ? 'file' : 'directory';
    return withOwnership({ name, type, uid, gid, mode: mode & 0o7777, mtime, size: 0 }, ownership);
  });
  return archiveOfHeaders(headers);
}

/** A tar stream of entries without content. A header that has only a name becomes an empty file. */
export function archiveOfHeaders(headers: (Partial<Headers> & { name: string })[]): Readable {
  const archive = pack('.', { entries: [], finalize: false });
  for (const header of headers) archive.entry(header, '');
  archive.finalize();
  return Readable.from(archive);
}

function withOwnership(header: Headers, ownership: Ownership): Headers {
  if (ownership === 'as on the host') return header;
  if (ownership === 'this user is root') return { ...header, uid: 0, gid: 0 };
  const mayRun = header.type === 'directory' || (header.mode & 0o100) !== 0 || process.platform === 'win32';
  // MySQL ignores a .cnf file that everyone may write to.
  return { ...header, mode: (mayRun ? 0o777 : 0o666) & (header.name.endsWith('.cnf') ? 0o755 : 0o777) };
}
