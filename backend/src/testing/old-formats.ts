import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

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
