import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir } from '../testing/test-server.ts';
import { causeOf } from './causes.ts';
import { listFiles, removeFile } from './files.ts';

const nameOf = (day, ending = 'manual.db') => `ainventory-2020-01-${day}T09-30-15.250Z-${ending}`;

function folderWith(...names) {
  const folder = tempDir();
  for (const name of names) writeFileSync(join(folder, name), 'abc');
  return folder;
}

test('the backups of several folders are listed once each, newest first, and no other file is', async () => {
  const others = [nameOf('99'), nameOf('04', 'other.db'), nameOf('04', 'manual.db.bak'), `old-${nameOf('04')}`];
  const [one, other] = [
    folderWith(nameOf('01'), nameOf('03'), ...others),
    folderWith(nameOf('02', 'scheduled.db.partial')),
  ];
  mkdirSync(join(one, nameOf('05')));

  expect(await listFiles(one, `${one}/.`, other, join(one, 'missing'))).toMatchObject([
    { id: nameOf('03'), kind: 'manual', at: '2020-01-03T09:30:15.250Z', bytes: 3, status: 'complete' },
    { kind: 'scheduled', status: 'unfinished' },
    { id: nameOf('01'), path: join(one, nameOf('01')) },
  ]);
});

test('a file is removed with what SQLite has left beside it, and only a missing one is no error', async () => {
  const folder = folderWith('a', 'a-journal', 'a-wal', 'a-shm', 'b');
  for (const path of ['a', 'a', 'b/c']) await removeFile(join(folder, path));

  expect(readdirSync(folder)).toEqual(['b']);
  await expect(removeFile(folder)).rejects.toThrow(/EISDIR|EPERM/);
});

test.each([
  ['the folder does not exist', ['ENOENT']],
  ['a file is in the place of the folder', ['ENOTDIR', 'EEXIST']],
  ['the server may not write there', ['EACCES', 'EPERM', 'EROFS', 'SQLITE_READONLY_DIRECTORY']],
  ['the disk is full', ['ENOSPC', 'EDQUOT', 'SQLITE_FULL']],
  ['the disk gave a read or write error', ['EIO', 'EFBIG', 'SQLITE_IOERR_WRITE']],
  ['its own message', ['ELOOP', undefined]],
])('"%s" is the cause of %j', (cause, codes) => {
  for (const code of codes) expect(causeOf({ code, message: 'its own message' })).toBe(cause);
});
