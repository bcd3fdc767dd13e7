import { posix } from 'node:path';
import { ApiError } from '../../http/errors.ts';
import { badFile, type Row } from './table.ts';
import { readFormats, readSheet, readStrings } from './xlsx-cells.ts';
import { XmlArchive } from './xml-archive.ts';

export interface WorkbookTable {
  rows: Row[];
  sheet: string;
  /** Those that are not hidden. */
  sheets: string[];
}

interface Link {
  id: string | undefined;
  type: string;
  path: string;
}

export function isWorkbook(bytes: Buffer): boolean {
  if (bytes.toString('hex', 0, 4) === 'd0cf11e0') {
    throw badFile('The file is an old .xls workbook, or has a password. Save it as xlsx with no password.');
  }
  return bytes.toString('latin1', 0, 4) === 'PK\x03\x04';
}

/** Reads the sheet that is asked for, else the first that `suits`, else the first that is not empty. */
export async function readXlsx(
  bytes: Buffer,
  wanted: string | undefined,
  suits: (rows: Row[]) => boolean,
): Promise<WorkbookTable> {
  try {
    const { sheets, read } = await openWorkbook(await XmlArchive.open(bytes));
    if (wanted && !sheets.includes(wanted)) {
      throw badFile(`The workbook has no sheet "${wanted}". It has: ${sheets.join(', ')}.`);
    }
    let table: WorkbookTable = { rows: [], sheet: '', sheets };
    for (const sheet of wanted ? [wanted] : sheets) {
      const rows = await read(sheet);
      if (suits(rows)) return { rows, sheet, sheets };
      if (table.rows.length === 0) table = { rows, sheet, sheets };
    }
    return table;
  } catch (error) {
    if (error instanceof ApiError) throw error;
    const cause = (error as Error).message.replace(/\.$/, '');
    throw badFile(`The workbook is damaged or incomplete (${cause}). Save it again.`);
  }
}

async function openWorkbook(archive: XmlArchive): Promise<{ sheets: string[]; read(sheet: string): Promise<Row[]> }> {
  const main = (await linksOf(archive, '')).find(({ type }) => type === 'officeDocument')?.path;
  if (!main || !/workbook[^/]*\.xml$/i.test(main)) {
    throw badFile('The file is a zip archive or a document, but no xlsx workbook. Save it as xlsx or CSV.');
  }
  const links = await linksOf(archive, main);
  const paths = new Map<string, string>();
  await archive.read(main, {
    open(tag, attribute) {
      if (tag !== 'sheet' || /hidden/i.test(attribute('state') ?? '')) return;
      const link = links.find(({ id }) => id === attribute('id'));
      // Two names for one part would have it read twice, past the limit on the unzipped size.
      if (link?.type === 'worksheet' && ![...paths.values()].includes(link.path)) {
        paths.set(attribute('name') ?? '', link.path);
      }
    },
  });
  const [strings, styles] = ['sharedStrings', 'styles'].map((wanted) => links.find(({ type }) => type === wanted));
  const lookups = {
    strings: strings && archive.has(strings.path) ? await readStrings(archive, strings.path) : [],
    formats: styles && archive.has(styles.path) ? await readFormats(archive, styles.path) : [],
  };
  return { sheets: [...paths.keys()], read: (sheet) => readSheet(archive, paths.get(sheet) ?? '', lookups) };
}

/** The parts that a part refers to. The empty path is the package itself. */
async function linksOf(archive: XmlArchive, part: string): Promise<Link[]> {
  const folder = posix.dirname(part);
  const list = posix.join(folder, '_rels', `${posix.basename(part)}.rels`);
  const links: Link[] = [];
  if (!archive.has(list)) return links;
  await archive.read(list, {
    open(tag, attribute) {
      if (tag !== 'Relationship') return;
      const path = posix.resolve('/', folder, attribute('Target') ?? '').slice(1);
      links.push({ id: attribute('Id'), type: posix.basename(attribute('Type') ?? ''), path });
    },
  });
  return links;
}
