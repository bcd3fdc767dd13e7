import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';

const LEDGER = '.soundstage-files';

/** Writes into a folder that may hold the user's files. A list of checksums records which files it has written. */
export class OwnFiles {
  readonly #folder: string;

  /** Removes what an earlier run wrote, unless it was changed since. */
  constructor(folder: string) {
    this.#folder = folder;
    mkdirSync(folder, { recursive: true });
    const ledger = readFileSync(join(folder, LEDGER), { encoding: 'utf8', flag: 'a+' });
    const sums = new Map(ledger.split('\n').map((line) => [line.split('  ')[1], line.split('  ')[0]]));
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isFile() && sums.has(entry.name) && sums.get(entry.name) === sumOf(readFileSync(path))) rmSync(path);
    }
    rmSync(join(folder, LEDGER));
  }

  /** Writes a file and returns its name, which is `report.2.md` if the user has a `report.md`. */
  add(wanted: string, content: string | Buffer): string {
    const { name: stem, ext } = parse(wanted);
    let name = wanted;
    for (let count = 2; lstatSync(join(this.#folder, name), { throwIfNoEntry: false }); count++)
      name = `${stem}.${count}${ext}`;
    writeFileSync(join(this.#folder, LEDGER), `${sumOf(content)}  ${name}\n`, { flag: 'a' });
    writeFileSync(join(this.#folder, name), content, { flag: 'wx' });
    return name;
  }
}

const sumOf = (content: string | Buffer): string => createHash('sha256').update(content).digest('hex');
