import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { type Headers, pack } from 'tar-fs';

/** How a container sees the owners of the host's files. A copy has to let in whoever the mount would. */
export type Ownership = 'as on the host' | 'this user is root' | 'open to all';

export interface ArchiveOrder {
  source: string;
  /** Its name in the archive. */
  name: string;
  ownership: Ownership;
  isLeftOut(path: string): boolean;
}

/** A file or folder of the host as a tar stream, with its owners and modes. */
export function archiveOf({ source, name, ownership, isLeftOut }: ArchiveOrder): Readable {
  const map = (header: Headers): Headers => ({
    ...withOwnership(header, ownership),
    name: posix.join(name, header.name),
  });
  const options = { map, ignore: isLeftOut, umask: 0, strict: false };
  if (existsSync(source)) return Readable.from(pack(source, options));

  const missing = pack('.', { entries: [], finalize: false });
  missing.entry({ name, type: 'directory', mode: 0o777 });
  missing.finalize();
  return Readable.from(missing);
}

function withOwnership(header: Headers, ownership: Ownership): Headers {
  if (ownership === 'as on the host') return header;
  if (ownership === 'this user is root') return { ...header, uid: 0, gid: 0 };
  // MySQL ignores a .cnf file that everyone may write to.
  const mayRun = header.type === 'directory' || (header.mode & 0o100) !== 0 || process.platform === 'win32';
  return { ...header, mode: (mayRun ? 0o777 : 0o666) & (header.name.endsWith('.cnf') ? 0o755 : 0o777) };
}
