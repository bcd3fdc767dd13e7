import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import { Db } from '../db/db.ts';
import { APPLICATION_ID } from '../db/migrate.ts';
import { tempDir } from './test-server.ts';

/**
 * A backup that the last version with format 1 wrote: the account `admin` with the tests' password, 38 of "Fuse 5 A"
 * with a photo, one extraction, and a Gemini key sealed with the tests' key. It is never made again.
 */
export const FORMAT_1 = gunzipSync(readFileSync(new URL('format-1.db.gz', import.meta.url)));

/**
 * Two backups that the last version with format 2 wrote. The earlier has the admins `boss`, `leaver`, `demoted` and
 * `sam`, with the tests' password. In the later, `leaver` is removed, `demoted` is a viewer, `sam` is a new viewer's
 * name, and `boss` and `sam` have "a newer password".
 */
export const FORMAT_2_ACCOUNTS = {
  earlier: gunzipSync(readFileSync(new URL('format-2-earlier.db.gz', import.meta.url))),
  later: gunzipSync(readFileSync(new URL('format-2-later.db.gz', import.meta.url))),
};

/** Makes an empty database of format 2, lets `fill` write to it, and opens it as today's server does. */
export function upgradedFromFormat2(fill) {
  const path = join(tempDir(), 'inventory.db');
  const old = new Sqlite(path);
  for (const name of ['001-initial', '002-extraction-kinds'])
    old.exec(readFileSync(new URL(`../db/migrations/${name}.sql`, import.meta.url), 'utf8'));
  old.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = 2`);
  fill(old);
  old.close();
  const db = new Db(path);
  onTestFinished(() => db.close());
  return db;
}
