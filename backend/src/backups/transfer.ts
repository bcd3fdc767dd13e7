import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { FastifyReply } from 'fastify';
import type { Db } from '../db/db.ts';
import { removeFile } from './files.ts';

const PREFIX = '.transfer-';

const SQLITE_TYPE = 'application/vnd.sqlite3';

/** Lends a path beside the database, for a file on its way in or out. */
export async function withTransferFile<T>(db: Db, use: (file: string) => Promise<T>): Promise<T> {
  const file = join(dirname(db.path), PREFIX + randomUUID());
  try {
    return await use(file);
  } finally {
    await removeFile(file);
  }
}

/** A crash in the middle of a transfer leaves its file. */
export function sweepTransferFiles(db: Db): void {
  const folder = dirname(db.path);
  for (const name of readdirSync(folder)) if (name.startsWith(PREFIX)) rmSync(join(folder, name));
}

/** The stream keeps the content until the download ends, also if the file is deleted. */
export async function asDownload(
  reply: FastifyReply,
  file: string,
  name: string,
  type?: string,
): Promise<NodeJS.ReadableStream> {
  const handle = await open(file);
  const { size } = await handle.stat();
  nameDownload(reply.header('content-length', size), name, type);
  return handle.createReadStream();
}

export function nameDownload(reply: FastifyReply, name: string, type: string = SQLITE_TYPE): void {
  reply.type(type).header('content-disposition', `attachment; filename="${name}"`);
}
