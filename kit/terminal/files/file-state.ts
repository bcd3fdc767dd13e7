import { createHash } from 'node:crypto';
import { readFileSync, readlinkSync, type Stats } from 'node:fs';

const LARGEST_KEPT = 1024 ** 2;

export interface FileState {
  /** A value that changes whenever the file does. */
  identity: string;
  content: string | undefined;
}

/** Reads a file. A link is not followed, and its target path counts as its content. */
export function readState(path: string, stats: Stats): FileState {
  if (stats.isSymbolicLink()) return { identity: `link ${readlinkSync(path)}`, content: readlinkSync(path) };
  if (!stats.isFile()) return { identity: 'special', content: undefined };
  if (stats.size > LARGEST_KEPT) return { identity: `${stats.size} ${stats.mtimeMs}`, content: undefined };
  const bytes = readFileSync(path);
  return { identity: createHash('sha1').update(bytes).digest('hex'), content: bytes.toString() };
}
